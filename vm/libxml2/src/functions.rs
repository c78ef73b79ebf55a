//! libxml2's functions, and those of `glue.c`.

use std::ffi::{c_int, c_long};

use crate::{Opaque, RawDocument, RawEntity, RawError, RawNamespace, RawNode, RawNodeSet, RawResult, RawSax, Text};

type Node = *mut RawNode;
type Document = *mut RawDocument;
type Namespace = *mut RawNamespace;
type Read = unsafe extern "C" fn(Opaque, *mut u8, c_int) -> c_int;
type Write = unsafe extern "C" fn(Opaque, *const u8, c_int) -> c_int;
type Close = unsafe extern "C" fn(Opaque) -> c_int;
type Receiver = unsafe extern "C" fn(Text);
/// Of XPath's. It takes the evaluation and the number of its arguments.
pub type Function = unsafe extern "C" fn(Opaque, c_int);

/// Each symbol has the prefix that `build.rs` gives it.
macro_rules! functions {
    ($($name:ident($($parameter:ident: $type:ty),*) $(-> $result:ty)?;)*) => {
        unsafe extern "C" {
            $(
                #[link_name = concat!("minivm_", stringify!($name))]
                pub fn $name($($parameter: $type),*) $(-> $result)?;
            )*
        }
    };
}

unsafe extern "C" {
    /// libxml2 allocates with `malloc`.
    pub fn free(block: Text);
}

// Set-up and errors.
functions! {
    xmlInitParser();
    xmlSetStructuredErrorFunc(data: Opaque, handler: unsafe extern "C" fn(Opaque, *const RawError));
    xmlSetExternalEntityLoader(loader: unsafe extern "C" fn(Text, Text, Opaque) -> Opaque);
    xmlParserInputBufferCreateFilenameDefault(open: unsafe extern "C" fn(Text, c_int) -> Opaque) -> Opaque;
    xmlParserInputBufferCreateIO(read: Read, close: Close, data: Opaque, encoding: c_int) -> Opaque;
    xmlNewInputFromFile(parser: Opaque, name: Text) -> Opaque;
    xmlNewInputFromIO(url: Text, read: Read, close: Close, data: Opaque, flags: c_int) -> Opaque;
    xmlStrdup(text: Text) -> Text;
    xmlOpenCharEncodingHandler(name: Text, is_for_output: c_int, handler: *mut Opaque) -> c_int;
    xmlCharEncCloseFunc(handler: Opaque) -> c_int;
    xmlValidateName(name: Text, allows_spaces: c_int) -> c_int;
    xmlValidateNCName(name: Text, allows_spaces: c_int) -> c_int;
    xmlValidateQName(name: Text, allows_spaces: c_int) -> c_int;
    xmlHashScan(table: Opaque, visit: unsafe extern "C" fn(Opaque, Opaque, Text), data: Opaque);
}

// Parsing.
functions! {
    xmlNewParserCtxt() -> Opaque;
    htmlNewParserCtxt() -> Opaque;
    xmlFreeParserCtxt(parser: Opaque);
    xmlCtxtReadMemory(
        parser: Opaque, text: *const u8, len: c_int, url: Text, encoding: Text, options: c_int
    ) -> Document;
    xmlCtxtReadFile(parser: Opaque, name: Text, encoding: Text, options: c_int) -> Document;
    htmlCtxtReadMemory(
        parser: Opaque, text: *const u8, len: c_int, url: Text, encoding: Text, options: c_int
    ) -> Document;
    htmlCtxtReadFile(parser: Opaque, name: Text, encoding: Text, options: c_int) -> Document;
    xmlParseBalancedChunkMemory(
        document: Document, sax: Opaque, data: Opaque, depth: c_int, text: Text, list: *mut Node
    ) -> c_int;
    xmlCtxtGetDocTypeDecl(parser: Opaque, name: *mut Text, system_id: *mut Text, public_id: *mut Text) -> c_int;
    xmlCreatePushParserCtxt(sax: *const RawSax, data: Opaque, start: *const u8, len: c_int, name: Text) -> Opaque;
    xmlParseChunk(parser: Opaque, text: *const u8, len: c_int, is_last: c_int) -> c_int;
    xmlCtxtSetOptions(parser: Opaque, options: c_int) -> c_int;
    xmlCtxtSetPrivate(parser: Opaque, data: Opaque);
    xmlCtxtGetPrivate(parser: Opaque) -> Opaque;
    xmlCtxtGetLastError(parser: Opaque) -> *const RawError;
    xmlCtxtIsInSubset(parser: Opaque) -> c_int;
    xmlSAX2StartDocument(parser: Opaque);
    xmlSAX2InternalSubset(parser: Opaque, name: Text, public_id: Text, system_id: Text);
    xmlSAX2EntityDecl(parser: Opaque, name: Text, kind: c_int, public_id: Text, system_id: Text, content: Text);
    xmlSAX2GetEntity(parser: Opaque, name: Text) -> *mut RawEntity;
    xmlSAX2GetLineNumber(parser: Opaque) -> c_int;
    xmlSAX2GetColumnNumber(parser: Opaque) -> c_int;
    xmlXIncludeProcessFlags(document: Document, options: c_int) -> c_int;
}

// Trees.
functions! {
    xmlNewDoc(version: Text) -> Document;
    xmlCopyDoc(document: Document, is_deep: c_int) -> Document;
    xmlFreeDoc(document: Document);
    xmlNewDocNode(document: Document, namespace: Namespace, name: Text, markup: Text) -> Node;
    xmlNewDocProp(document: Document, name: Text, markup: Text) -> Node;
    xmlNewDocTextLen(document: Document, text: *const u8, len: c_int) -> Node;
    xmlNewCDataBlock(document: Document, text: *const u8, len: c_int) -> Node;
    xmlNewDocComment(document: Document, text: Text) -> Node;
    xmlNewDocPI(document: Document, target: Text, text: Text) -> Node;
    xmlNewDocFragment(document: Document) -> Node;
    xmlNewReference(document: Document, name: Text) -> Node;
    xmlNewDtd(document: Document, name: Text, public_id: Text, system_id: Text) -> Node;
    xmlDocCopyNode(node: Node, document: Document, extent: c_int) -> Node;
    xmlCopyDtd(dtd: Node) -> Node;
    xmlFreeNode(node: Node);
    xmlSetTreeDoc(node: Node, document: Document) -> c_int;
    xmlGetIntSubset(document: Document) -> Node;
    xmlNodeGetContent(node: Node) -> Text;
    xmlNodeListGetString(document: Document, first: Node, expands_entities: c_int) -> Text;
    xmlNodeSetContentLen(node: Node, markup: *const u8, len: c_int) -> c_int;
    xmlNodeAddContentLen(node: Node, text: *const u8, len: c_int) -> c_int;
    xmlNodeGetBase(document: Document, node: Node) -> Text;
    xmlGetNodePath(node: Node) -> Text;
    xmlGetLineNo(node: Node) -> c_long;
    xmlGetDocEntity(document: Document, name: Text) -> Node;
    xmlGetDtdQAttrDesc(dtd: Node, element: Text, name: Text, prefix: Text) -> Node;
    xmlGetNsProp(element: Node, name: Text, uri: Text) -> Text;
    xmlGetID(document: Document, id: Text) -> Node;
    xmlIsID(document: Document, element: Node, attribute: Node) -> c_int;
    xmlAddIDSafe(attribute: Node, id: Text) -> c_int;
    xmlRemoveID(document: Document, attribute: Node) -> c_int;
    xmlNewNs(element: Node, uri: Text, prefix: Text) -> Namespace;
    xmlFreeNs(namespace: Namespace);
    xmlSearchNs(document: Document, node: Node, prefix: Text) -> Namespace;
    xmlSearchNsByHref(document: Document, node: Node, uri: Text) -> Namespace;
    xmlReconciliateNs(document: Document, element: Node) -> c_int;
}

// Writing trees.
functions! {
    xmlOutputBufferCreateIO(write: Write, close: Option<Close>, data: Opaque, encoder: Opaque) -> Opaque;
    xmlOutputBufferClose(buffer: Opaque) -> c_int;
    xmlSaveToIO(write: Write, close: Option<Close>, data: Opaque, encoding: Text, options: c_int) -> Opaque;
    xmlSaveDoc(saver: Opaque, document: Document) -> c_long;
    xmlSaveTree(saver: Opaque, node: Node) -> c_long;
    xmlSaveFinish(saver: Opaque) -> c_int;
    xmlNodeDumpOutput(buffer: Opaque, document: Document, node: Node, level: c_int, formats: c_int, encoding: Text);
    htmlNodeDumpFormatOutput(buffer: Opaque, document: Document, node: Node, encoding: Text, formats: c_int);
    htmlDocDumpMemoryFormat(document: Document, text: *mut Text, len: *mut c_int, formats: c_int);
    xmlC14NDocSaveTo(
        document: Document, nodes: *mut RawNodeSet, mode: c_int, prefixes: *const Text, has_comments: c_int,
        buffer: Opaque
    ) -> c_int;
}

// XPath.
functions! {
    xmlXPathNewContext(document: Document) -> Opaque;
    xmlXPathFreeContext(context: Opaque);
    xmlXPathRegisterNs(context: Opaque, prefix: Text, uri: Text) -> c_int;
    xmlXPathRegisterFuncLookup(
        context: Opaque, find: unsafe extern "C" fn(Opaque, Text, Text) -> Option<Function>, data: Opaque
    );
    xmlXPathNodeEval(node: Node, expression: Text, context: Opaque) -> *mut RawResult;
    xmlXPathFreeObject(result: *mut RawResult);
    xmlXPathCastToString(result: *mut RawResult) -> Text;
    xmlXPathValuePop(evaluation: Opaque) -> *mut RawResult;
    xmlXPathValuePush(evaluation: Opaque, value: *mut RawResult) -> c_int;
    xmlXPathNewBoolean(truth: c_int) -> *mut RawResult;
    xmlXPathNewString(text: Text) -> *mut RawResult;
    xmlXPathNewNodeSet(node: Node) -> *mut RawResult;
}

// Validation.
functions! {
    xmlNewValidCtxt() -> Opaque;
    xmlFreeValidCtxt(validator: Opaque);
    xmlValidateDocument(validator: Opaque, document: Document) -> c_int;
    xmlSchemaNewParserCtxt(url: Text) -> Opaque;
    xmlSchemaNewMemParserCtxt(text: *const u8, len: c_int) -> Opaque;
    xmlSchemaParse(parser: Opaque) -> Opaque;
    xmlSchemaFreeParserCtxt(parser: Opaque);
    xmlSchemaFree(schema: Opaque);
    xmlSchemaNewValidCtxt(schema: Opaque) -> Opaque;
    xmlSchemaSetValidOptions(validator: Opaque, options: c_int) -> c_int;
    xmlSchemaValidateDoc(validator: Opaque, document: Document) -> c_int;
    xmlSchemaFreeValidCtxt(validator: Opaque);
    xmlRelaxNGNewParserCtxt(url: Text) -> Opaque;
    xmlRelaxNGNewMemParserCtxt(text: *const u8, len: c_int) -> Opaque;
    xmlRelaxNGParse(parser: Opaque) -> Opaque;
    xmlRelaxNGFreeParserCtxt(parser: Opaque);
    xmlRelaxNGFree(schema: Opaque);
    xmlRelaxNGNewValidCtxt(schema: Opaque) -> Opaque;
    xmlRelaxNGValidateDoc(validator: Opaque, document: Document) -> c_int;
    xmlRelaxNGFreeValidCtxt(validator: Opaque);
}

// The reader.
functions! {
    xmlReaderForIO(read: Read, close: Close, data: Opaque, url: Text, encoding: Text, options: c_int) -> Opaque;
    xmlReaderForFile(name: Text, encoding: Text, options: c_int) -> Opaque;
    xmlFreeTextReader(reader: Opaque);
    xmlTextReaderRead(reader: Opaque) -> c_int;
    xmlTextReaderNext(reader: Opaque) -> c_int;
    xmlTextReaderAttributeCount(reader: Opaque) -> c_int;
    xmlTextReaderDepth(reader: Opaque) -> c_int;
    xmlTextReaderHasAttributes(reader: Opaque) -> c_int;
    xmlTextReaderHasValue(reader: Opaque) -> c_int;
    xmlTextReaderIsDefault(reader: Opaque) -> c_int;
    xmlTextReaderIsEmptyElement(reader: Opaque) -> c_int;
    xmlTextReaderIsValid(reader: Opaque) -> c_int;
    xmlTextReaderNodeType(reader: Opaque) -> c_int;
    xmlTextReaderMoveToElement(reader: Opaque) -> c_int;
    xmlTextReaderMoveToFirstAttribute(reader: Opaque) -> c_int;
    xmlTextReaderMoveToNextAttribute(reader: Opaque) -> c_int;
    xmlTextReaderConstBaseUri(reader: Opaque) -> Text;
    xmlTextReaderConstLocalName(reader: Opaque) -> Text;
    xmlTextReaderConstName(reader: Opaque) -> Text;
    xmlTextReaderConstNamespaceUri(reader: Opaque) -> Text;
    xmlTextReaderConstPrefix(reader: Opaque) -> Text;
    xmlTextReaderConstValue(reader: Opaque) -> Text;
    xmlTextReaderConstXmlLang(reader: Opaque) -> Text;
    xmlTextReaderReadInnerXml(reader: Opaque) -> Text;
    xmlTextReaderReadOuterXml(reader: Opaque) -> Text;
    xmlTextReaderReadString(reader: Opaque) -> Text;
    xmlTextReaderGetAttribute(reader: Opaque, name: Text) -> Text;
    xmlTextReaderGetAttributeNo(reader: Opaque, index: c_int) -> Text;
    xmlTextReaderGetAttributeNs(reader: Opaque, name: Text, uri: Text) -> Text;
    xmlTextReaderLookupNamespace(reader: Opaque, prefix: Text) -> Text;
    xmlTextReaderMoveToAttribute(reader: Opaque, name: Text) -> c_int;
    xmlTextReaderMoveToAttributeNo(reader: Opaque, index: c_int) -> c_int;
    xmlTextReaderMoveToAttributeNs(reader: Opaque, name: Text, uri: Text) -> c_int;
    xmlTextReaderGetParserProp(reader: Opaque, property: c_int) -> c_int;
    xmlTextReaderSetParserProp(reader: Opaque, property: c_int, value: c_int) -> c_int;
    xmlTextReaderSchemaValidate(reader: Opaque, url: Text) -> c_int;
    xmlTextReaderRelaxNGSetSchema(reader: Opaque, schema: Opaque) -> c_int;
    xmlTextReaderExpand(reader: Opaque) -> Node;
}

// The writer.
functions! {
    xmlNewTextWriter(buffer: Opaque) -> Opaque;
    xmlFreeTextWriter(writer: Opaque);
    xmlTextWriterSetIndent(writer: Opaque, indents: c_int) -> c_int;
    xmlTextWriterStartDTDEntity(writer: Opaque, is_parameter: c_int, name: Text) -> c_int;
    xmlTextWriterWriteDTDEntity(
        writer: Opaque, is_parameter: c_int, name: Text, public_id: Text, system_id: Text, notation: Text,
        content: Text
    ) -> c_int;
    xmlTextWriterFlush(writer: Opaque) -> c_int;
    xmlTextWriterSetIndentString(writer: Opaque, indentation: Text) -> c_int;
    xmlTextWriterStartComment(writer: Opaque) -> c_int;
    xmlTextWriterEndComment(writer: Opaque) -> c_int;
    xmlTextWriterWriteComment(writer: Opaque, content: Text) -> c_int;
    xmlTextWriterStartAttribute(writer: Opaque, name: Text) -> c_int;
    xmlTextWriterEndAttribute(writer: Opaque) -> c_int;
    xmlTextWriterWriteAttribute(writer: Opaque, name: Text, value: Text) -> c_int;
    xmlTextWriterStartAttributeNS(writer: Opaque, prefix: Text, name: Text, uri: Text) -> c_int;
    xmlTextWriterWriteAttributeNS(writer: Opaque, prefix: Text, name: Text, uri: Text, value: Text) -> c_int;
    xmlTextWriterStartElement(writer: Opaque, name: Text) -> c_int;
    xmlTextWriterEndElement(writer: Opaque) -> c_int;
    xmlTextWriterFullEndElement(writer: Opaque) -> c_int;
    xmlTextWriterStartElementNS(writer: Opaque, prefix: Text, name: Text, uri: Text) -> c_int;
    xmlTextWriterWriteElement(writer: Opaque, name: Text, content: Text) -> c_int;
    xmlTextWriterWriteElementNS(writer: Opaque, prefix: Text, name: Text, uri: Text, content: Text) -> c_int;
    xmlTextWriterStartPI(writer: Opaque, target: Text) -> c_int;
    xmlTextWriterEndPI(writer: Opaque) -> c_int;
    xmlTextWriterWritePI(writer: Opaque, target: Text, content: Text) -> c_int;
    xmlTextWriterStartCDATA(writer: Opaque) -> c_int;
    xmlTextWriterEndCDATA(writer: Opaque) -> c_int;
    xmlTextWriterWriteCDATA(writer: Opaque, content: Text) -> c_int;
    xmlTextWriterWriteString(writer: Opaque, content: Text) -> c_int;
    xmlTextWriterWriteRaw(writer: Opaque, content: Text) -> c_int;
    xmlTextWriterStartDocument(writer: Opaque, version: Text, encoding: Text, standalone: Text) -> c_int;
    xmlTextWriterEndDocument(writer: Opaque) -> c_int;
    xmlTextWriterStartDTD(writer: Opaque, name: Text, public_id: Text, system_id: Text) -> c_int;
    xmlTextWriterEndDTD(writer: Opaque) -> c_int;
    xmlTextWriterWriteDTD(writer: Opaque, name: Text, public_id: Text, system_id: Text, content: Text) -> c_int;
    xmlTextWriterStartDTDElement(writer: Opaque, name: Text) -> c_int;
    xmlTextWriterEndDTDElement(writer: Opaque) -> c_int;
    xmlTextWriterWriteDTDElement(writer: Opaque, name: Text, content: Text) -> c_int;
    xmlTextWriterStartDTDAttlist(writer: Opaque, name: Text) -> c_int;
    xmlTextWriterEndDTDAttlist(writer: Opaque) -> c_int;
    xmlTextWriterWriteDTDAttlist(writer: Opaque, name: Text, content: Text) -> c_int;
    xmlTextWriterEndDTDEntity(writer: Opaque) -> c_int;
}

// The glue.
functions! {
    format_error(error: *const RawError, receiver: Receiver);
    receive_messages(receiver: Receiver);
    directory_of(parser: Opaque) -> Text;
    set_directory(parser: Opaque, directory: Text);
    leave_entities(parser: Opaque);
    free_push_parser(parser: Opaque);
    start_tag_of(parser: Opaque, len: *mut usize) -> *const u8;
    error_code_of(parser: Opaque) -> c_int;
    offset_of(parser: Opaque) -> c_long;
    stop_parser(parser: Opaque, code: c_int);
    is_in_content(parser: Opaque) -> c_int;
    called_name(evaluation: Opaque) -> Text;
    called_uri(evaluation: Opaque) -> Text;
    data_of(evaluation: Opaque) -> Opaque;
    stop_evaluation(evaluation: Opaque);
}
