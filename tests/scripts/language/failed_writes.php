<?php
$object = new stdClass;
try { $object->missing->name = 1; } catch (Error $e) { echo $e->getMessage(), "\n"; }
try { $tree['a']['b'][[]] = 1; } catch (Error $e) { echo $e->getMessage(), "\n"; }
try { $list[]->name = 1; } catch (Error $e) { echo $e->getMessage(), "\n"; }
echo json_encode([$object, $tree, $list]), "\n";

for ($i = 0, $rows = []; $i < 300; $i++) {
    try { $rows[$i][$i % 7 ? 'key' : []] = $i; } catch (TypeError) {}
}
echo count($rows), ' ', count(array_filter($rows)), "\n";

class Label { public string $text = ''; }
$label = new Label;
$caught = &$label->text;
try {
    try { throw new Exception; } catch (Exception $caught) { echo "coerced\n"; }
} catch (TypeError $e) {
    echo $e->getMessage(), "\n";
}
