#include "art/map/values.h"

#include <math.h>

enum { LONGEST_NAMED_TEXT = 40 };

void bs_values_enter(bs_values *values, const bs_world_level *level) {
    bs_interner_free(&values->object_ids);
    values->object_numbers.count = 0;
    for (size_t i = 0; i < level->objects.count; i++)
        if ((size_t)bs_intern_text(&values->object_ids, level->objects.at[i].id) ==
            values->object_numbers.count)
            *BS_APPEND(values->object_numbers) = (int32_t)i;
}

// Offset 0 is the empty text.
int32_t bs_number_for_text(bs_values *values, const char *text) {
    if (!*text)
        return 0;
    int32_t number = bs_intern_text(&values->texts, text);
    if ((size_t)number < values->text_offsets.count)
        return values->text_offsets.at[number];
    bs_table *bytes = &values->text_bytes;
    if (!bytes->values.count)
        bs_table_add(bytes, 0);
    int32_t offset = (int32_t)bytes->values.count;
    size_t length = strlen(text);
    for (size_t i = 0; i <= length; i++)
        bs_table_add(bytes, (uint8_t)text[i]);
    *BS_APPEND(values->text_offsets) = offset;
    if (length <= LONGEST_NAMED_TEXT)
        bs_add_constant(values->tables, offset, "", "%s_text_%s", values->prefix, text);
    return offset;
}

// A list is its length and then its items. Offset 0 is the empty list.
// NOLINTNEXTLINE(misc-no-recursion): a list holds no lists
static int32_t number_for_list(bs_values *values, const json_t *list) {
    size_t count = json_array_size(list);
    bs_table *table = &values->list_items;
    if (!table->values.count)
        bs_table_add(table, 0);
    if (!count)
        return 0;
    int32_t *items = bs_alloc(count, sizeof *items);
    for (size_t i = 0; i < count; i++)
        items[i] = bs_number_for(values, json_array_get(list, i), false);
    int32_t number = bs_intern(&values->lists, items, count * sizeof *items);
    if ((size_t)number == values->list_offsets.count) {
        *BS_APPEND(values->list_offsets) = (int32_t)table->values.count;
        bs_table_add(table, (int32_t)count);
        for (size_t i = 0; i < count; i++)
            bs_table_add(table, items[i]);
    }
    free(items);
    return values->list_offsets.at[number];
}

// NOLINTNEXTLINE(misc-no-recursion): a list holds no lists
int32_t bs_number_for(bs_values *values, const json_t *value, bool as_fraction) {
    if (json_is_string(value))
        return bs_number_for_text(values, json_string_value(value));
    if (json_is_array(value))
        return number_for_list(values, value);
    if (json_is_object(value)) {
        int32_t found = bs_find_text(&values->object_ids, bs_get_text(value, "id"));
        return found == BS_NOT_INTERNED ? BS_NONE : values->object_numbers.at[found];
    }
    double number = json_number_value(value) * (as_fraction || json_is_real(value) ? BS_FRACTION_ONE : 1);
    values->overflowed |= number < INT32_MIN || number > INT32_MAX;
    return (int32_t)round(fmax(INT32_MIN, fmin(number, INT32_MAX)));
}

const char *bs_meaning_of(const json_t *value) {
    return json_is_real(value)     ? "in 256ths"
           : json_is_string(value) ? "an offset in the texts"
           : json_is_array(value)  ? "an offset in the lists"
           : json_is_object(value) ? "an object's number, or -1"
                                   : "";
}

void bs_values_finish(bs_values *values) {
    values->list_items.item_bytes = 2;
    values->list_items.is_signed = true;
    bs_add_table(values->tables, &values->text_bytes, "texts in UTF-8, each ended by 0", "%s_texts",
                 values->prefix);
    bs_add_table(values->tables, &values->list_items, "lists: each is its length, and then its items",
                 "%s_lists", values->prefix);
    bs_interner_free(&values->texts);
    bs_interner_free(&values->lists);
    bs_interner_free(&values->object_ids);
    free(values->text_offsets.at);
    free(values->list_offsets.at);
    free(values->object_numbers.at);
}
