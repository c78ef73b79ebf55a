<?php
throw new Exception;
