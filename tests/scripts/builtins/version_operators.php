<?php
foreach (['<', 'lt', '<=', 'le', '>', 'gt', '>=', 'ge', '=', '==', 'eq', '!=', '<>', 'ne', '', 'l', 'EQ'] as $operator) {
    try {
        $answers = array_map(fn($version) => version_compare($version, '1.2', $operator), ['1.1', '1.2', '1.10']);
        echo $operator, ' ', json_encode($answers), "\n";
    } catch (ValueError $error) {
        echo $error->getMessage(), "\n";
    }
}
