#include "asm/srecord.h"

#include "base/text.h"

#include <ctype.h>

enum { LONGEST_WRITTEN = 36, LONGEST_READ = 256, MEMORY = 1 << 24 };

// Sim68K reads memory maps only from a file that begins with exactly this.
static const char signature[] = "68KPROG   20CREATED BY EASY68K";

static int address_bytes(int type) {
    return type == 2 || type == 6 || type == 8 ? 3 : type == 3 || type == 7 ? 4 : 2;
}

static void write_record(int type, uint32_t address, const void *data, size_t size, bs_buffer *out) {
    uint8_t bytes[LONGEST_READ] = {(uint8_t)((size_t)address_bytes(type) + size + 1)};
    char digits[2 * LONGEST_READ];
    size_t count = 1;
    for (int i = address_bytes(type); i--;)
        bytes[count++] = (uint8_t)(address >> 8 * i);
    memcpy(bytes + count, data, size);
    count += size;
    bytes[count] = 0xFF;
    for (size_t i = 0; i <= count; i++) {
        digits[2 * i] = "0123456789ABCDEF"[bytes[i] >> 4];
        digits[2 * i + 1] = "0123456789ABCDEF"[bytes[i] & 15];
        bytes[count] -= bytes[i];
    }
    bs_buffer_printf(out, "S%d%.*s\n", type, 2 * (int)(count + 1), digits);
}

void bs_write_srecords(const bs_assembly *assembly, bs_buffer *out) {
    write_record(0, 0, signature, strlen(signature), out);
    BS_EACH(const bs_segment, segment, assembly->segments)
        for (size_t at = 0, end = 0; at < segment->bytes.size; at = end) {
            uint32_t address = segment->address + (uint32_t)at;
            int type = address > 0xFFFF ? 2 : 1;
            const uint8_t *sizes = segment->item_sizes.data;
            while (end < segment->bytes.size &&
                   1 + (size_t)address_bytes(type) + end - at + sizes[end] <= LONGEST_WRITTEN)
                end += sizes[end];
            write_record(type, address, segment->bytes.data + at, end - at, out);
        }
    BS_EACH(char *, header, assembly->headers)
        write_record(0, 0, *header, strlen(*header), out);
    write_record(8, assembly->entry, "", 0, out);
}

bool bs_looks_like_srecords(const bs_buffer *contents) {
    const char *text = bs_buffer_text(contents);
    text += strspn(text, "\xEF\xBB\xBF \t\r\n");
    return toupper((unsigned char)text[0]) == 'S' && isdigit((unsigned char)text[1]) &&
           strspn(text + 2, "0123456789ABCDEFabcdef") >= 8;
}

typedef struct {
    int type;
    uint32_t address;
    uint8_t bytes[LONGEST_READ + 1];
    const uint8_t *data;
    size_t size;
    bool sums;
} record;

static int digit_value(char digit) {
    return digit <= '9' ? digit - '0' : (digit & 7) + 9;
}

// NULL, or what is wrong with it.
static const char *parse_record(const char *line, record *parsed) {
    if (toupper((unsigned char)line[0]) != 'S' || !isdigit((unsigned char)line[1]) || line[1] == '4')
        return "is not an S-record";
    size_t digits = strspn(line + 2, "0123456789ABCDEFabcdef"), count = digits / 2;
    if (line[2 + digits])
        return "holds something that is not a hexadecimal digit";
    uint8_t sum = 0;
    for (size_t i = 0; i < BS_MIN(count, LONGEST_READ); i++)
        sum += parsed->bytes[i] = (uint8_t)(digit_value(line[2 + 2 * i]) << 4 | digit_value(line[3 + 2 * i]));
    parsed->type = line[1] - '0';
    size_t before = 1 + (size_t)address_bytes(parsed->type);
    if (digits % 2 || count <= before || count != parsed->bytes[0] + 1u)
        return "is not as long as it says; the file may be cut off";
    for (size_t i = 1; i < before; i++)
        parsed->address = parsed->address << 8 | parsed->bytes[i];
    parsed->data = parsed->bytes + before;
    parsed->size = count - before - 1;
    parsed->sums = sum == 0xFF;
    parsed->bytes[count - 1] = 0;
    return parsed->address + parsed->size > MEMORY ? "lies beyond the 68000's 16 MB" : NULL;
}

static void add_data(bs_assembly *assembly, const record *parsed) {
    bs_segment *last = assembly->segments.count ? &assembly->segments.at[assembly->segments.count - 1] : NULL;
    if (!last || last->address + last->bytes.size != parsed->address) {
        last = BS_APPEND(assembly->segments);
        last->address = parsed->address;
    }
    bs_buffer_add(&last->bytes, parsed->data, parsed->size);
}

bool bs_read_srecords(const char *path, char *text, bs_assembly *assembly, bs_diagnostics *diagnostics) {
    bool signed_by_easy68k = false, warned = false;
    int number = 1;
    for (const char *line; (line = bs_next_line(&text)); number++) {
        record parsed = {0};
        if (!*line)
            continue;
        const char *fault = parse_record(line, &parsed);
        if (fault)
            return bs_bad_input(diagnostics, "%s:%d: the line %s. Assemble the program again.", path, number,
                                fault);
        if (!parsed.sums && !warned)
            bs_warn(diagnostics, "%s:%d: the checksum is wrong.", path, number);
        warned |= !parsed.sums;
        if (parsed.type >= 7) {
            assembly->entry = parsed.address;
            return true;
        }
        if (parsed.type == 0 && signed_by_easy68k)
            bs_strings_add(&assembly->headers, "%s", (const char *)parsed.data);
        else if (parsed.type == 0)
            signed_by_easy68k = strcmp((const char *)parsed.data, signature) == 0;
        else if (parsed.type <= 3)
            add_data(assembly, &parsed);
    }
    return bs_bad_input(diagnostics, "%s: no record says where to start; the file may be cut off.", path);
}
