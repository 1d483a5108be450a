// What Tiled's maps, layers, tiles and objects have in common: classes, custom properties and points.
#include "art/map/tiled.h"

const char *bs_tiled_class(const json_t *owner) {
    return *bs_get_text(owner, "class") ? bs_get_text(owner, "class") : bs_get_text(owner, "type");
}

// A member of a class in JSON, which states no type.
static json_t *untyped_value(json_t *value) {
    if (json_is_boolean(value))
        return json_integer(json_is_true(value));
    return json_is_number(value) || json_is_string(value) ? json_incref(value) : json_integer(0);
}

static json_t *typed_value(const bs_document *document, const json_t *property) {
    const char *type = bs_get_text(property, "type");
    if (strcmp(type, "bool") == 0)
        return json_integer(bs_get_flag(document, property, "value", false));
    if (strcmp(type, "int") == 0)
        return json_integer(bs_get_int(document, property, "value", INT32_MIN, INT32_MAX, 0));
    if (strcmp(type, "float") == 0)
        return json_real(bs_get_real(document, property, "value", 0));
    if (strcmp(type, "color") == 0)
        return json_integer(bs_get_colour(document, property, "value", 0) & BS_RGB);
    if (strcmp(type, "object") == 0)
        return json_pack("{so}", "id",
                         json_sprintf("%d", bs_get_int(document, property, "value", 0, INT32_MAX, 0)));
    return untyped_value(json_object_get(property, "value"));
}

static json_t *list_value(const bs_document *document, const json_t *property) {
    const char *key = json_object_get(property, "items") ? "items" : "value";
    json_t *list = json_array();
    const json_t *item;
    BS_EACH_IN(document, item, property, key)
    json_array_append_new(list, typed_value(document, item));
    return list;
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as the file's nesting, which its parser limits
static void read_members(json_t *members, const char *prefix, json_t *properties) {
    const char *member;
    json_t *value;
    json_object_foreach(members, member, value) {
        char *name = bs_format("%.64s%s", prefix, member), *inner_prefix = bs_format("%s_", name);
        if (json_is_object(value))
            read_members(value, inner_prefix, properties);
        else
            json_object_set_new(properties, name, untyped_value(value));
        free(inner_prefix);
        free(name);
    }
}

// The members of a property that is a class are named after it: "drop_count".
// NOLINTNEXTLINE(misc-no-recursion): as deep as the file's nesting, which its parser limits
static void read_prefixed(const bs_document *document, const json_t *owner, const char *prefix,
                          json_t *properties) {
    read_members(json_object_get(owner, "properties"), prefix, properties); // as Tiled 1.1 wrote them
    const json_t *property;
    BS_EACH_IN(document, property, owner, "properties") {
        const char *type = bs_get_text(property, "type");
        char *name = bs_format("%.64s%s", prefix, bs_get_text(property, "name"));
        char *inner_prefix = bs_format("%s_", name);
        if (strcmp(type, "class") == 0) {
            read_prefixed(document, property, inner_prefix, properties);
            read_members(json_object_get(property, "value"), inner_prefix, properties);
        } else {
            bool is_list = strcmp(type, "list") == 0;
            json_object_set_new(properties, name,
                                is_list ? list_value(document, property) : typed_value(document, property));
        }
        free(inner_prefix);
        free(name);
    }
}

void bs_tiled_read_properties(const bs_document *document, const json_t *owner, json_t *properties) {
    read_prefixed(document, owner, "", properties);
}

static void add_point(const bs_document *document, double x, double y, json_t *points) {
    json_array_append_new(points, json_integer(bs_whole_pixels(document, x)));
    json_array_append_new(points, json_integer(bs_whole_pixels(document, y)));
}

bool bs_tiled_read_points(const bs_document *document, const json_t *object, double x, double y,
                          json_t *points) {
    const char *key = json_object_get(object, "polygon") ? "polygon" : "polyline";
    const json_t *point;
    BS_EACH_IN(document, point, object, key)
    add_point(document, x + bs_get_real(document, point, "x", 0), y + bs_get_real(document, point, "y", 0),
              points);
    // XML has them as "0,0 5,-3".
    const char *text = bs_get_text(json_object_get(object, key), "points");
    while (*(text += strspn(text, " ")) && bs_is_sound(document)) {
        char *comma, *end;
        double across = strtod(text, &comma);
        if (*comma != ',')
            return bs_refuse(document, "a polygon has the point \"%.20s\". Save the file again.", text);
        add_point(document, x + across, y + strtod(comma + 1, &end), points);
        text = end;
    }
    return json_object_get(object, key) != NULL;
}
