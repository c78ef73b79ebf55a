<?php
// Totals invoices that it reads with Symfony's YAML, and logs with Monolog. Its fault: twenty fields are read that most
// invoices lack, and each read is a warning for the error handler.

namespace Invoices;

use Monolog\{ErrorHandler, Handler\NullHandler, Logger};
use Symfony\Component\Yaml\Yaml;

set_include_path('/usr/share/php');
error_reporting(E_ALL & ~E_DEPRECATED);
require 'Monolog/autoload.php';
require 'Symfony/Component/Yaml/autoload.php';

function total(array $invoice): int
{
    $total = array_sum(array_column($invoice['items'], 'cents'));
    $total += $invoice['vat']; // fault
    $total += $invoice['discount']; // fault
    $total += $invoice['coupon']; // fault
    $total += $invoice['gift']; // fault
    $total += $invoice['wrap']; // fault
    $total += $invoice['deposit']; // fault
    $total += $invoice['rebate']; // fault
    $total += $invoice['toll']; // fault
    $total += $invoice['duty']; // fault
    $total += $invoice['fee']; // fault
    $total += $invoice['tip']; // fault
    $total += $invoice['refund']; // fault
    $total += $invoice['credit']; // fault
    $total += $invoice['bonus']; // fault
    $total += $invoice['levy']; // fault
    $total += $invoice['fine']; // fault
    $total += $invoice['insurance']; // fault
    $total += $invoice['postage']; // fault
    $total += $invoice['rounding']; // fault
    $total += $invoice['surcharge']; // fault
    return $total;
}

(new ErrorHandler(new Logger('invoices', [new NullHandler()])))->registerErrorHandler(callPrevious: false, handleOnlyReportedErrors: false);
$sum = 0;
for ($id = 1; $id <= 8000; $id++) {
    $sum += total(Yaml::parse("id: $id\ncustomer: Shop $id\nitems:\n  - {name: boots, cents: $id}\n  - {name: coat, cents: 90}\n"));
}
echo $sum, "\n";
