<?php
class Worded extends Exception { function __toString() { return 'in its own words'; } }
throw new Worded;
