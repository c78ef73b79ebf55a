<?php // Needs Debian's php-tcpdf. Lays out generated invoices as uncompressed PDF: HTML tables, justified text and barcodes.
set_include_path('/usr/share/php');
error_reporting(E_ALL & ~E_DEPRECATED);
require 'tcpdf/tcpdf.php';
require __DIR__ . '/shared.inc';

function words(int $n): string
{
    static $words = ['the', 'of', 'and', 'with', 'request', 'cache', 'server', 'order', 'invoice', 'returns', 'value',
        'default', 'release', 'queue', 'configuration', 'customer', 'before', 'missing', 'café', 'Zürich', 'file', 'is'];
    return implode(' ', array_map(fn () => pick($words), range(1, $n)));
}

class Invoice extends TCPDF
{
    public function __construct(int $number)
    {
        parent::__construct('P', 'mm', 'A4');
        $this->file_id = md5("invoice $number"); // Otherwise random.
        $this->setDocCreationTimestamp(1700000000);
        $this->setDocModificationTimestamp(1700000000);
        $this->setCompression(false);
        $this->setHeaderData('', 0, "Invoice $number", words(5));
        $this->setMargins(15, 25);
    }
}

date_default_timezone_set('UTC');
$invoices = (int) ($argv[1] ?? 14);
$pages = $bytes = 0;
$digest = '';
for ($i = 0; $i < $invoices; $i++) {
    $pdf = new Invoice($i);
    $pdf->AddPage();
    $pdf->setFont(pick(['helvetica', 'times']), '', 10);
    $html = '<h2>' . words(3) . '</h2><p>' . words(30) . ' <b>' . words(3) . '</b> <i>' . words(20) . '</i></p>'
        . '<table border="1" cellpadding="2"><tr style="background-color: #dde"><th>Item</th><th>Count</th><th>Price</th></tr>';
    for ($n = 10 + rnd(20); $n > 0; $n--) {
        $html .= '<tr><td>' . words(1 + rnd(10)) . '</td><td align="center">' . rnd(20) . '</td><td align="right">'
            . number_format(rnd(900000) / 100, 2) . ' &euro;</td></tr>';
    }
    $pdf->writeHTML("$html</table><ol><li>" . words(12) . '</li><li><u>' . words(6) . '</u></li></ol>');
    for ($n = 4 + rnd(6); $n > 0; $n--) {
        $pdf->MultiCell(0, 5, words(40 + rnd(100)) . "\n", rnd(2), pick(['J', 'L']));
    }
    $pdf->AddPage();
    $pdf->write1DBarcode('INV-' . rnd(999999), 'C128', 15, 30, 80, 15);
    $pdf->write2DBarcode("invoice $i, reference " . rnd(1 << 30), pick(['PDF417', 'DATAMATRIX']), 110, 30, 50, 30);
    for ($angle = 0; $angle < 360; $angle += 30) {
        $pdf->setFillColor(rnd(256), rnd(256), rnd(256));
        $pdf->PieSector(100, 150, 30 + rnd(20), $angle, $angle + 30);
    }
    $pages += $pdf->getNumPages();
    $document = $pdf->Output('', 'S');
    $bytes += strlen($document);
    $digest = md5($digest . $document);
}
echo "invoices $invoices, pages $pages, pdf $bytes bytes\n$digest\n";
