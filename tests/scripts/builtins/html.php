<?php
require __DIR__ . '/common.inc';

show(htmlentities("é€ <'> ☃"), htmlspecialchars('&amp; &nope; &#65; &', double_encode: false), htmlspecialchars("'\"", ENT_QUOTES | ENT_HTML5));
show(html_entity_decode('&eacute;&#x20AC;&#1;&apos;&quot;&nope;'), html_entity_decode('&quot;&apos;', ENT_NOQUOTES | ENT_XHTML));
show(get_html_translation_table(), count(get_html_translation_table(HTML_ENTITIES)));
$page = '<!DOCTYPE x><p title="a>b">1 < 2<!-- <b> --><BR/><?php echo ">" ?></p><i';
show(strip_tags($page), strip_tags($page, '<p>'), strip_tags($page, ['br']));
