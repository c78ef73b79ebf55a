<?php
class Mute extends Exception { function __toString() { throw new Error('no words'); } }
throw new Mute;
