/* What Rust cannot do with libxml2 by itself: take variable arguments, and reach into its larger records. */

#include "libxml.h"

#include <stdarg.h>
#include <stddef.h>
#include <stdio.h>

#include <libxml/parserInternals.h>
#include <libxml/xpath.h>

_Static_assert(offsetof(xmlNode, nsDef) == 12 * sizeof(void *), "RawNode");
_Static_assert(offsetof(xmlAttr, atype) == 10 * sizeof(void *), "RawAttribute");
_Static_assert(offsetof(xmlDoc, URL) == 17 * sizeof(void *), "RawDocument");
_Static_assert(offsetof(xmlDtd, SystemID) == 14 * sizeof(void *), "RawDtd");
_Static_assert(offsetof(xmlEntity, SystemID) == 13 * sizeof(void *), "RawEntity");
_Static_assert(offsetof(xmlNs, prefix) == 3 * sizeof(void *), "RawNamespace");
_Static_assert(offsetof(xmlError, int2) == 8 * sizeof(void *) + 4, "RawError");
_Static_assert(offsetof(xmlXPathObject, stringval) == 4 * sizeof(void *), "RawResult");
_Static_assert(offsetof(xmlSAXHandler, serror) == 31 * sizeof(void *), "RawSax");

typedef void (*Receiver)(const char *piece);

static void pass_on(void *receiver, const char *format, ...) {
    char piece[4096];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(piece, sizeof piece, format, arguments);
    va_end(arguments);
    ((Receiver)receiver)(piece);
}

void minivm_format_error(const xmlError *error, Receiver receiver) {
    xmlFormatError(error, pass_on, (void *)receiver);
}

void minivm_receive_messages(Receiver receiver) {
    xmlSetGenericErrorFunc((void *)receiver, pass_on);
}

const char *minivm_directory_of(const xmlParserCtxt *parser) { return parser->directory; }

void minivm_set_directory(xmlParserCtxt *parser, const xmlChar *directory) {
    parser->directory = (char *)xmlStrdup(directory);
}

/* Keeps the parser from expanding the entities in content by itself. */
void minivm_leave_entities(xmlParserCtxt *parser) { parser->wellFormed = 0; }

void minivm_free_push_parser(xmlParserCtxt *parser) {
    xmlFreeDoc(parser->myDoc);
    xmlFreeParserCtxt(parser);
}

/* The start tag that has just been read, less its closing mark. */
const xmlChar *minivm_start_tag_of(const xmlParserCtxt *parser, size_t *len) {
    const xmlChar *start = parser->input->cur;
    while (start > parser->input->base && *start != '<') start--;
    *len = parser->input->cur - start;
    return start;
}

int minivm_error_code_of(const xmlParserCtxt *parser) { return parser->errNo; }

long minivm_offset_of(const xmlParserCtxt *parser) {
    return parser->input->consumed + (parser->input->cur - parser->input->base);
}

void minivm_stop_parser(xmlParserCtxt *parser, int code) {
    xmlStopParser(parser);
    parser->errNo = code;
}

int minivm_is_in_content(const xmlParserCtxt *parser) { return parser->instate == XML_PARSER_CONTENT; }

const xmlChar *minivm_called_name(const xmlXPathParserContext *evaluation) { return evaluation->context->function; }

const xmlChar *minivm_called_uri(const xmlXPathParserContext *evaluation) { return evaluation->context->functionURI; }

void *minivm_data_of(const xmlXPathParserContext *evaluation) { return evaluation->context->funcLookupData; }

void minivm_stop_evaluation(xmlXPathParserContext *evaluation) { evaluation->error = XPATH_EXPR_ERROR; }
