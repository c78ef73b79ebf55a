<?php
foreach ([0, 2, 4] as $offset) {
    $file = tmpfile();
    fwrite($file, 'text');
    fseek($file, $offset);
    echo json_encode([fpassthru($file), feof($file), fpassthru($file), feof($file)]), "\n";
    fseek($file, $offset);
    echo json_encode([stream_copy_to_stream($file, fopen('php://memory', 'w')), feof($file)]), "\n";
}
