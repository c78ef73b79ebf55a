<?php
set_include_path(__DIR__);
var_dump(spl_autoload_extensions());
spl_autoload_register();
var_dump(spl_autoload_functions(), class_exists('Missing'), new Library\Widget);
