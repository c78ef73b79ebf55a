<?php
var_dump(SplFixedArray::fromArray(['a', 'b'])[STDIN]);
