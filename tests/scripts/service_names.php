<?php
var_dump(getservbyname('no such service', 'tcp'), getservbyport(80, 'no such protocol'));
var_dump(getprotobyname('no such protocol'), getprotobynumber(-5));
try {
    getservbyname('www', "tcp\0");
} catch (ValueError $error) {
    echo $error->getMessage(), "\n";
}
