<?php
require __DIR__ . '/common.inc';

show(base64_encode('ab'), base64_decode('Y W*I'), base64_decode('YW*I', true), bin2hex("\0\xff"), hex2bin('4x'), str_rot13('Hello'));
show(crc32('abc'), md5('abc'), sha1('abc'), urlencode('a b~é'), rawurlencode('a b~'), urldecode('a+%41%z'), ip2long('1.2.3.4'), long2ip(-1));
show(addslashes("a'\0"), stripslashes('a\\\'\\\\'), stripcslashes('\\x41\\101\\n\\q'), quotemeta('1+1'));
show(htmlspecialchars("<a href='x'>\"&\xff"), htmlspecialchars("\xff", ENT_QUOTES), htmlspecialchars_decode('&lt;&amp;gt;&#39;'));
$packed = pack('nVcEa3Z*H3', 258, 1, -2, 1.5, 'x', 'yz', 'abc');
show($packed, unpack('nshort/Vlong/cbyte/Efloat/A3padded/Z3text/H*hex', $packed), unpack('C*', 'ab'), unpack('N', 'ab'));
pack('N2', 1);
