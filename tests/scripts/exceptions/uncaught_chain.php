<?php
function fail() {
    try {
        throw new LogicException('first');
    } finally {
        strlen([]);
    }
}
fail();
