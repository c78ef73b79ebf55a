<?php
$count++;
$made_here = basename(__FILE__);
return $count * 10;
