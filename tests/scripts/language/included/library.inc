text outside the tags
<?php
function from_library($n) { return intdiv(1, $n); }
