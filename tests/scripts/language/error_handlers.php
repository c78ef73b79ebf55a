<?php
function report($level, $message, $file, $line) { echo "[$level] $message @$line (", error_reporting(), ")\n"; }
function decline() { echo "declined\n"; return false; }
function faulty() { echo $inside; }
var_dump(set_error_handler("report"));
echo $missing, [] . "", @$missing, 1.5 % 2, "\n";
trigger_error("mine", E_USER_WARNING);
var_dump(set_error_handler("decline"));
echo $missing;
set_error_handler("faulty");
echo $missing;
set_error_handler("report", E_NOTICE);
echo $missing;
for ($i = 0; $i < 4; $i++) restore_error_handler();

function once() { restore_error_handler(); echo "once\n"; }
set_error_handler("once");
echo $missing, $absent;
set_error_handler("report");
eval('use Plain; declare(unknown=1);');
restore_error_handler();

function quiet() { echo $missing, error_reporting(), "\n"; return @$missing . $absent; }
@quiet();
echo error_reporting(), " ", error_get_last()["message"], "\n";
function loud() { error_reporting(E_ALL & ~E_NOTICE); }
@loud();
echo error_reporting(), "\n";

// Handlers that change the variables of the opline that raised them.
function replace() { $GLOBALS["subject"] = "replaced"; }
function remove() { unset($GLOBALS["subject"]); }
function copy_it() { $GLOBALS["copy"] = $GLOBALS["subject"]; }
set_error_handler("replace");
$subject = [1]; $subject["k"] .= "x"; var_dump($subject);
$subject = [1]; $subject["k"]["l"]++; var_dump($subject);
$subject = [1]; $subject[1.5] = 2; var_dump($subject);
$subject = false; $subject[] = 1; var_dump($subject);
$subject = str_repeat("a", 3); $subject[1] = "bc"; var_dump($subject);
set_error_handler("remove");
$subject = [1]; $subject["k"] += 1; var_dump(isset($subject));
$subject = [1]; $subject[$missing] = 1; var_dump(isset($subject));
set_error_handler("copy_it");
$subject = range(1, 1); $subject["k"]++; echo json_encode([$subject, $copy]), "\n";
