// A packet is "$TEXT#SUM". An empty answer means that the packet is not known, and "E01" that it failed.
#include "debug/gdb.h"

#include "base/text.h"

#include <ctype.h>

enum { LONGEST_PACKET = 0x4000, INTERRUPT = 3, REGISTER_BYTES = 4 };
enum { SIGNAL_INTERRUPT = 2, SIGNAL_TRAP = 5, SIGNAL_FAULT = 11 };

bool bs_open_gdb(bs_gdb *server, bs_debugger *debugger, bs_diagnostics *diagnostics) {
    const char *registers = debugger->machine->type->gdb.registers;
    *server = (bs_gdb){.debugger = debugger};
    if (!registers)
        return bs_bad_usage(diagnostics,
                            "--gdb: gdb does not know this machine's processor. Use `blitsmith debug`.");
    bs_add_words(&server->registers, registers);
    return true;
}

void bs_close_gdb(bs_gdb *server) {
    bs_buffer_free(&server->received);
    bs_buffer_free(&server->answer);
    bs_buffer_free(&server->last_packet);
    bs_strings_free(&server->registers);
}

static uint8_t sum_of(const uint8_t *bytes, size_t size) {
    uint8_t sum = 0;
    for (size_t i = 0; i < size; i++)
        sum = (uint8_t)(sum + bytes[i]);
    return sum;
}

static void send_packet(bs_gdb *server, const bs_buffer *text) {
    server->last_packet.size = 0;
    bs_buffer_printf(&server->last_packet, "$%s#%02x", bs_buffer_text(text), sum_of(text->data, text->size));
    bs_buffer_add(&server->answer, server->last_packet.data, server->last_packet.size);
}

// ---- Hexadecimal ----

// A number, and then the sign that ends it, if any.
static uint32_t take_number(const char **at) {
    char *end;
    uint32_t value = (uint32_t)strtoull(*at, &end, 16);
    *at = end + (*end != 0);
    return value;
}

static bool take_byte(const char **at, uint8_t *byte) {
    if (!isxdigit((unsigned char)(*at)[0]) || !isxdigit((unsigned char)(*at)[1]))
        return false;
    *byte = (uint8_t)strtoull((char[]){(*at)[0], (*at)[1], 0}, NULL, 16);
    *at += 2;
    return true;
}

// ---- Registers and memory, in the guest's byte order ----

static int shift_of(const bs_machine *machine, int index) {
    return 8 * (machine->type->big_endian ? REGISTER_BYTES - 1 - index : index);
}

static void add_register(const bs_gdb *server, int number, bs_buffer *out) {
    const bs_machine *machine = server->debugger->machine;
    uint32_t value = number == machine->type->program_counter ? bs_level_address(server->debugger, 0)
                                                              : machine->type->get_register(machine, number);
    for (int i = 0; i < REGISTER_BYTES; i++)
        bs_buffer_printf(out, "%02x", value >> shift_of(machine, i) & 0xFF);
}

static bool take_register(bs_machine *machine, int number, const char **at) {
    uint32_t value = 0;
    for (int i = 0; i < REGISTER_BYTES; i++) {
        uint8_t byte;
        if (!take_byte(at, &byte))
            return false;
        value |= (uint32_t)byte << shift_of(machine, i);
    }
    if (value != machine->type->get_register(machine, number))
        machine->type->set_register(machine, number, value);
    return true;
}

static bool write_memory(bs_machine *machine, const char *at) {
    uint32_t address = take_number(&at), count = take_number(&at);
    uint8_t byte;
    for (uint32_t i = 0; i < count; i++)
        if (!take_byte(&at, &byte) || !machine->type->poke(machine, address + i, byte))
            return false;
    return true;
}

static bool edit(bs_gdb *server, char kind, const char *at, bs_diagnostics *diagnostics) {
    bs_machine *machine = server->debugger->machine;
    if (!bs_may_edit(server->debugger, diagnostics))
        return false;
    bool good = kind != 'M' || write_memory(machine, at);
    if (kind == 'P') {
        uint32_t number = take_number(&at);
        good = number < server->registers.count && take_register(machine, (int)number, &at);
    }
    for (size_t i = 0; kind == 'G' && i < server->registers.count; i++)
        good = good && take_register(machine, (int)i, &at);
    bs_edited(server->debugger);
    return good;
}

// ---- Breakpoints and motions ----

// "TYPE,ADDRESS,SIZE". Types 0 and 1 are breakpoints.
static bool set_point(bs_debugger *debugger, bool adding, const char *at, bs_diagnostics *diagnostics) {
    static const bs_point_kind kinds[] = {BS_BREAK, BS_BREAK, BS_WATCH_WRITE, BS_WATCH_READ, BS_WATCH_ACCESS};
    uint32_t type = take_number(&at), address = take_number(&at), size = take_number(&at);
    if (type >= BS_COUNT(kinds))
        return false;
    char *place = bs_format("0x%X", address);
    bs_point *point = NULL;
    BS_EACH(bs_point, each, debugger->points)
        if (each->kind == kinds[type] && strcmp(each->text, place) == 0 &&
            (each->kind == BS_BREAK || each->extent == size))
            point = each;
    if (point && !adding)
        bs_remove_point(debugger, point);
    else if (!point && adding && kinds[type] == BS_BREAK)
        point = bs_add_breakpoint(debugger, place, NULL, diagnostics);
    else if (!point && adding)
        point = bs_add_watchpoint(debugger, kinds[type], place, size, NULL, diagnostics);
    free(place);
    return point;
}

static void add_halt(const bs_debugger *debugger, bs_buffer *out) {
    const bs_point *point = bs_find_point(debugger, debugger->halt.point);
    switch (debugger->halt.reason) {
    case BS_AT_END: bs_buffer_printf(out, "W00"); break;
    case BS_AT_FAULT: bs_buffer_printf(out, "S%02x", SIGNAL_FAULT); break;
    case BS_AT_PAUSE:
    case BS_AT_READ:
    case BS_AT_END_OF_INPUT: bs_buffer_printf(out, "S%02x", SIGNAL_INTERRUPT); break;
    case BS_AT_START_OF_HISTORY: bs_buffer_printf(out, "T%02xreplaylog:begin;", SIGNAL_TRAP); break;
    default:
        bs_buffer_printf(out, "T%02x", SIGNAL_TRAP);
        if (point && point->kind != BS_BREAK)
            bs_buffer_printf(out, "%swatch:%x;",
                             point->kind == BS_WATCH_READ     ? "r"
                             : point->kind == BS_WATCH_ACCESS ? "a"
                                                              : "",
                             point->address);
    }
}

static void move(bs_gdb *server, char letter, bool backwards, bs_buffer *out, bs_diagnostics *diagnostics) {
    server->awaits_halt = bs_begin_motion(
        server->debugger, tolower(letter) == 's' ? BS_STEP_INSTRUCTION : BS_CONTINUE, backwards, diagnostics);
    if (!server->awaits_halt)
        bs_buffer_printf(out, backwards ? "T%02xreplaylog:begin;" : "X%02x",
                         backwards ? SIGNAL_TRAP : SIGNAL_FAULT);
}

// ---- Queries ----

static void add_description(const bs_gdb *server, const char *at, bs_buffer *out) {
    const bs_machine_type *type = server->debugger->machine->type;
    bs_buffer whole = {0};
    bs_buffer_printf(&whole,
                     "<target><architecture>%s</architecture><osabi>none</osabi><feature name=\"%s\">",
                     type->gdb.architecture, type->gdb.feature);
    for (int i = 0; i < (int)server->registers.count; i++)
        bs_buffer_printf(&whole, "<reg name=\"%s\" bitsize=\"32\" type=\"%s\"/>", server->registers.at[i],
                         i == type->program_counter ? "code_ptr"
                         : i == type->stack_pointer ? "data_ptr"
                                                    : "int32");
    bs_buffer_printf(&whole, "</feature></target>");
    size_t from = take_number(&at), most = take_number(&at);
    from = BS_MIN(from, whole.size);
    most = BS_MIN(most, whole.size - from);
    bs_buffer_printf(out, "%c%.*s", from + most < whole.size ? 'm' : 'l', (int)most,
                     (const char *)whole.data + from);
    bs_buffer_free(&whole);
}

static void answer_query(bs_gdb *server, const char *packet, bs_buffer *out) {
    static const char description[] = "qXfer:features:read:target.xml:";
    if (bs_starts_with(packet, "qSupported")) {
        bs_buffer_printf(out,
                         "PacketSize=%x;qXfer:features:read+;QStartNoAckMode+;ReverseStep+;ReverseContinue+;"
                         "vContSupported+",
                         LONGEST_PACKET);
    } else if (bs_starts_with(packet, description)) {
        add_description(server, packet + strlen(description), out);
    } else if (strcmp(packet, "QStartNoAckMode") == 0) {
        server->omits_acknowledgements = true;
        bs_buffer_printf(out, "OK");
    } else if (strcmp(packet, "vCont?") == 0) {
        bs_buffer_printf(out, "vCont;c;C;s;S");
    }
}

static void answer(bs_gdb *server, const char *packet) {
    bs_debugger *debugger = server->debugger;
    bs_diagnostics attempt = {0};
    bs_buffer out = {0};
    if (bs_starts_with(packet, "vCont;"))
        packet += strlen("vCont;");
    const char *at = packet + (*packet != 0), *numbers = at;
    uint32_t first = take_number(&numbers), second = take_number(&numbers);
    switch (*packet) {
    case '?': add_halt(debugger, &out); break;
    case 'g':
        for (size_t i = 0; i < server->registers.count; i++)
            add_register(server, (int)i, &out);
        break;
    case 'p':
        if (first < server->registers.count)
            add_register(server, (int)first, &out);
        else
            bs_buffer_printf(&out, "E01");
        break;
    case 'm':
        for (uint32_t i = 0; i < BS_MIN(second, LONGEST_PACKET / 2); i++)
            bs_buffer_printf(&out, "%02x", debugger->machine->type->peek(debugger->machine, first + i));
        break;
    case 'G':
    case 'P':
    case 'M': bs_buffer_printf(&out, "%s", edit(server, *packet, at, &attempt) ? "OK" : "E01"); break;
    case 'Z':
    case 'z':
        bs_buffer_printf(&out, "%s", set_point(debugger, *packet == 'Z', at, &attempt) ? "OK" : "E01");
        break;
    case 'c':
    case 'C':
    case 's':
    case 'S': move(server, *packet, false, &out, &attempt); break;
    case 'b': move(server, *at, true, &out, &attempt); break;
    case 'D':
    case 'k': server->is_over = true; // falls through
    case 'H': bs_buffer_printf(&out, "OK"); break;
    default: answer_query(server, packet, &out);
    }
    if (!server->awaits_halt && *packet != 'k')
        send_packet(server, &out);
    bs_buffer_free(&out);
    bs_diagnostics_free(&attempt);
}

// Gives the bytes that were used; 0 if the rest of a packet has not come yet.
static size_t take_packet(bs_gdb *server, char *start, size_t size) {
    if (*start == INTERRUPT)
        bs_pause(server->debugger);
    else if (*start == '-')
        bs_buffer_add(&server->answer, server->last_packet.data, server->last_packet.size);
    if (*start != '$')
        return 1;
    char *end = memchr(start, '#', size);
    if (!end || (size_t)(end - start) + 3 > size)
        return size > (size_t)2 * LONGEST_PACKET ? size : 0;
    uint8_t sum;
    bool sound = take_byte(&(const char *){end + 1}, &sum) &&
                 sum == sum_of((uint8_t *)start + 1, (size_t)(end - start - 1));
    if (!server->omits_acknowledgements)
        bs_buffer_add(&server->answer, sound ? "+" : "-", 1);
    *end = 0;
    if (sound && !server->awaits_halt)
        answer(server, start + 1);
    return (size_t)(end - start) + 3;
}

void bs_serve_gdb(bs_gdb *server) {
    bs_buffer *received = &server->received;
    size_t done = 0;
    for (size_t used = 1; used && done < received->size && !server->is_over; done += used)
        used = take_packet(server, (char *)received->data + done, received->size - done);
    if (done) {
        received->size -= done;
        memmove(received->data, received->data + done, received->size + 1);
    }
    if (!server->awaits_halt || server->debugger->is_moving)
        return;
    bs_buffer out = {0};
    add_halt(server->debugger, &out);
    send_packet(server, &out);
    server->awaits_halt = false;
    bs_buffer_free(&out);
}
