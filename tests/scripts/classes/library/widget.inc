<?php
namespace Library;

class Widget {}
