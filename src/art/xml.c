// An element becomes an object of its attributes, and `rules` says where that goes in its parent's object.
// An element with no rule is passed over with all that it holds.
#include "art/xml.h"

#include <expat.h>

enum { DEEPEST = 128, MOST_OBJECTS = 1 << 19 };

typedef enum {
    LISTED,  // appended to the array under the key
    NESTED,  // stored under the key
    WRAPPER, // its attributes and children are its parent's
    NUMBER,  // its attribute `key` is added to its parent's text, as if that were comma-separated values
} placing;

typedef struct {
    const char *parent; // NULL: any
    const char *element;
    placing placing;
    const char *key;
    const char *type;     // what to store as its "type", or NULL
    const char *text_key; // where to store the text between its tags, or NULL
} rule;

// The first that fits is taken.
static const rule rules[] = {
    {"map", "tileset", LISTED, "tilesets"},
    {"template", "tileset", NESTED, "tileset"},
    {"template", "object", NESTED, "object"},
    {"tileset", "tile", LISTED, "tiles"},
    {"tileset", "tileoffset", NESTED, "tileoffset"},
    {"tile", "objectgroup", NESTED, "objectgroup"},
    {"tile", "animation", WRAPPER},
    {"animation", "frame", LISTED, "animation"},
    {NULL, "image", NESTED, "image"},
    {NULL, "layer", LISTED, "layers", .type = "tilelayer"},
    {NULL, "objectgroup", LISTED, "layers", .type = "objectgroup"},
    {NULL, "imagelayer", LISTED, "layers", .type = "imagelayer"},
    {NULL, "group", LISTED, "layers", .type = "group"},
    {NULL, "data", WRAPPER, .text_key = "data"},
    {"data", "chunk", LISTED, "chunks", .text_key = "data"},
    {"data", "tile", NUMBER, "gid"},
    {"chunk", "tile", NUMBER, "gid"},
    {"objectgroup", "object", LISTED, "objects"},
    {"object", "polygon", NESTED, "polygon"},
    {"object", "polyline", NESTED, "polyline"},
    {"object", "text", NESTED, "text", .text_key = "text"},
    {NULL, "properties", WRAPPER},
    {"properties", "property", LISTED, "properties", .text_key = "value"},
    {NULL, "item", LISTED, "items", .text_key = "value"},
    {"TextureAtlas", "SubTexture", LISTED, "SubTexture"},
    {"TextureAtlas", "sprite", LISTED, "sprite"},
};

typedef struct {
    const char *name;
    const char *text_key;
    json_t *object; // which the root owns; NULL if the element is passed over
    bs_buffer text;
} open_element;

typedef struct {
    XML_Parser parser;
    bs_document *document;
    open_element open[DEEPEST];
    int depth;
    size_t objects;
} converter;

static const rule *rule_for(const char *parent, const char *element) {
    for (const rule *each = rules; each < rules + BS_COUNT(rules); each++)
        if (strcmp(each->element, element) == 0 && (!each->parent || strcmp(each->parent, parent) == 0))
            return each;
    return NULL;
}

static const char *attribute(const char **attributes, const char *name, const char *absent) {
    for (; *attributes; attributes += 2)
        if (strcmp(attributes[0], name) == 0)
            return attributes[1];
    return absent;
}

static json_t *place(const rule *how, json_t *parent) {
    if (how->placing == WRAPPER)
        return parent;
    // What is there already is never replaced, since an open element may point into it.
    json_t *there = json_object_get(parent, how->key);
    if (how->placing == NESTED ? there != NULL : there && !json_is_array(there))
        return NULL;
    json_t *object = json_object();
    if (how->placing == LISTED && !there) {
        there = json_array();
        json_object_set_new(parent, how->key, there);
    }
    if (how->placing == LISTED)
        json_array_append_new(there, object);
    else
        json_object_set_new(parent, how->key, object);
    return object;
}

static void fill(json_t *object, const char *type, const char **attributes) {
    for (; *attributes; attributes += 2)
        json_object_set_new(object, attributes[0], json_string(attributes[1]));
    if (type)
        json_object_set_new(object, "type", json_string(type));
}

static void XMLCALL begin_element(void *context, const char *name, const char **attributes) {
    converter *convert = context;
    if (convert->depth == DEEPEST || convert->objects > MOST_OBJECTS) {
        bs_refuse(convert->document,
                  "is over the limit of %d elements, or of %d within one another. Split it.", MOST_OBJECTS,
                  DEEPEST);
        XML_StopParser(convert->parser, false);
        return;
    }
    open_element *element = &convert->open[convert->depth++];
    if (convert->depth == 1) {
        json_t *root = json_object();
        convert->document->root = root;
        fill(root, name, attributes);
        bs_buffer_printf(&element->text, "%s", name); // the root's name must outlive this call
        element->name = bs_buffer_text(&element->text);
        element->object = root;
        return;
    }
    open_element *parent = element - 1;
    const rule *how = parent->object ? rule_for(parent->name, name) : NULL;
    if (!how)
        return;
    if (how->placing == NUMBER) {
        if (parent->text_key)
            bs_buffer_printf(&parent->text, "%s,", attribute(attributes, how->key, "0"));
        return;
    }
    convert->objects++;
    element->name = how->element;
    element->text_key = how->text_key;
    element->object = place(how, parent->object);
    if (element->object)
        fill(element->object, how->type, attributes);
}

static void XMLCALL end_element(void *context, const char *name) {
    (void)name;
    converter *convert = context;
    if (!bs_is_sound(convert->document))
        return;
    open_element *element = &convert->open[--convert->depth];
    if (element->object && element->text_key && !json_object_get(element->object, element->text_key))
        json_object_set_new(element->object, element->text_key, json_string(bs_buffer_text(&element->text)));
    bs_buffer_free(&element->text);
    *element = (open_element){0};
}

static void XMLCALL add_text(void *context, const char *text, int length) {
    converter *convert = context;
    if (convert->depth && convert->open[convert->depth - 1].text_key)
        bs_buffer_add(&convert->open[convert->depth - 1].text, text, (size_t)length);
}

bool bs_xml_as_json(const bs_buffer *file, bs_document *document) {
    converter convert = {.parser = XML_ParserCreate(NULL), .document = document};
    XML_SetUserData(convert.parser, &convert);
    XML_SetElementHandler(convert.parser, begin_element, end_element);
    XML_SetCharacterDataHandler(convert.parser, add_text);
    if (XML_Parse(convert.parser, (const char *)file->data, (int)file->size, true) != XML_STATUS_OK)
        bs_refuse(document, "line %lu: the XML is cut off or damaged (%s). Save it again.",
                  XML_GetCurrentLineNumber(convert.parser),
                  XML_ErrorString(XML_GetErrorCode(convert.parser)));
    for (int i = 0; i < convert.depth; i++)
        bs_buffer_free(&convert.open[i].text);
    XML_ParserFree(convert.parser);
    return bs_is_sound(document);
}
