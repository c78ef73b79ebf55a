<?php
try {
    eval('1 +;');
} catch (ParseError $error) {
    echo $error->getMessage(), ' on line ', $error->getLine(), "\n";
    throw $error;
}
