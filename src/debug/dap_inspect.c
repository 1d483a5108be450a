// The adapter's requests about a stopped program: its calls, variables, memory and code.
#include "base/text.h"
#include "debug/dap.h"
#include "debug/show.h"
#include "machines/describe.h"
#include "report/json.h"

#include <ctype.h>

// A client asks for variables by these numbers. An array's is FIRST_LABEL plus its label's place.
enum { REGISTERS = 1, FLAGS, GLOBALS, STACK, FIRST_LABEL };
enum { STACK_VALUES = 16, MOST_ELEMENTS = 1024, MOST_BYTES = 1 << 16, MOST_INSTRUCTIONS = 1000 };

static json_t *text_of(bs_buffer *text) {
    json_t *string = bs_json_guest_text(text->data, text->size);
    bs_buffer_free(text);
    return string;
}

static json_t *reference_to(uint32_t address) {
    return json_sprintf("0x%X", address);
}

static void add_source(const bs_dap_request *asked, const bs_line *line, const char *key, json_t *object) {
    if (!line)
        return;
    const char *path = asked->debugger->machine->symbols.source.files.at[line->file];
    json_object_set_new(
        object, key,
        json_pack("{so so}", "name", bs_json_text(bs_path_name(path)), "path", bs_json_text(path)));
    json_object_set_new(object, "line", json_integer(line->line - 1 + asked->dap->first_line));
    json_object_set_new(object, "column", json_integer(1));
}

bool bs_dap_stack_trace(bs_dap_request *asked) {
    const bs_debugger *debugger = asked->debugger;
    int64_t depth = bs_stack_depth(debugger), first = bs_dap_number(asked->arguments, "startFrame"),
            most = bs_dap_number(asked->arguments, "levels");
    json_t *frames = json_array();
    for (int64_t level = BS_MAX(first, 0);
         level < depth && (most <= 0 || (int64_t)json_array_size(frames) < most); level++) {
        uint32_t address = bs_level_address(debugger, (int)level);
        const bs_label *label = bs_label_over(&debugger->machine->symbols, address, &(uint32_t){0});
        json_t *frame = json_pack("{sI so si si so}", "id", (json_int_t)level + 1, "name",
                                  label ? bs_json_text(label->name) : reference_to(address), "line", 0,
                                  "column", 0, "instructionPointerReference", reference_to(address));
        add_source(asked, bs_level_line(debugger, (int)level), "source", frame);
        json_array_append_new(frames, frame);
    }
    json_object_set_new(asked->body, "stackFrames", frames);
    json_object_set_new(asked->body, "totalFrames", json_integer(depth));
    return true;
}

// ---- Variables ----

bool bs_dap_scopes(bs_dap_request *asked) {
    static const char *const names[FIRST_LABEL] = {
        [REGISTERS] = "Registers", [FLAGS] = "Flags", [GLOBALS] = "Globals", [STACK] = "Stack"};
    json_t *scopes = json_array();
    for (int scope = REGISTERS; scope < FIRST_LABEL; scope++)
        json_array_append_new(scopes, json_pack("{ss si sb ss*}", "name", names[scope], "variablesReference",
                                                scope, "expensive", false, "presentationHint",
                                                scope == REGISTERS ? "registers" : NULL));
    json_object_set_new(asked->body, "scopes", scopes);
    return true;
}

static json_t *value_text(const bs_machine *machine, const bs_value_of *value) {
    bs_buffer text = {0};
    bs_show_value(machine, value, &text);
    return text_of(&text);
}

// It takes over `name`.
static void add_variable(const bs_machine *machine, json_t *name, const bs_value_of *value, size_t children,
                         json_t *variables) {
    json_array_append_new(
        variables,
        json_pack("{so so sI so}", "name", name, "value", value_text(machine, value), "variablesReference",
                  (json_int_t)children, "memoryReference",
                  reference_to(value->kind == BS_MEMORY ? value->address : (uint32_t)value->value)));
}

static void add_registers(const bs_machine *machine, json_t *variables) {
    for (int i = 0; machine->type->registers[i].name; i++) {
        const bs_register *each = &machine->type->registers[i];
        bs_value_of value = {.kind = BS_REGISTER,
                             .value = machine->type->get_register(machine, i),
                             .address = (uint32_t)i,
                             .size = (each->bits + 7) / 8};
        add_variable(machine, json_string(each->name), &value, 0, variables);
    }
}

static int status_register(const bs_machine *machine) {
    int number = 0;
    while (!machine->type->registers[number].flags)
        number++;
    return number;
}

static void add_flags(const bs_machine *machine, json_t *variables) {
    const bs_register *status = &machine->type->registers[status_register(machine)];
    uint32_t value = machine->type->get_register(machine, status_register(machine));
    for (int i = 0; i < status->bits; i++)
        if (status->flags[i] != '-')
            json_array_append_new(variables, json_pack("{ss# ss si}", "name", &status->flags[i], 1, "value",
                                                       value >> (status->bits - 1 - i) & 1 ? "1" : "0",
                                                       "variablesReference", 0));
}

static void add_globals(const bs_machine *machine, json_t *variables) {
    BS_EACH(const bs_label, label, machine->symbols.labels) {
        if (!bs_is_global(machine, label))
            continue;
        bs_value_of value = bs_value_of_label(machine, label);
        size_t children = value.extent > (uint32_t)value.size
                              ? FIRST_LABEL + (size_t)(label - machine->symbols.labels.at)
                              : 0;
        add_variable(machine, bs_json_text(label->name), &value, children, variables);
    }
}

// The stack, or an array. Its extent is 0 if the reference is to neither.
static bs_value_of row_of_values(const bs_machine *machine, int64_t reference) {
    int size = machine->type->word_bytes;
    if (reference == STACK)
        return (bs_value_of){.address = bs_stack_top(machine),
                             .size = size,
                             .extent = bs_words_on_stack(machine, STACK_VALUES) * (uint32_t)size};
    if (reference >= FIRST_LABEL && reference - FIRST_LABEL < (int64_t)machine->symbols.labels.count)
        return bs_value_of_label(machine, &machine->symbols.labels.at[reference - FIRST_LABEL]);
    return (bs_value_of){.size = 1};
}

// Each is named by its offset in bytes, as an assembler has it.
static void add_elements(const bs_machine *machine, bs_value_of row, json_t *variables) {
    for (uint32_t i = 0; i < BS_MIN(row.extent / (uint32_t)row.size, MOST_ELEMENTS); i++) {
        uint32_t offset = i * (uint32_t)row.size;
        bs_value_of value = {.kind = BS_MEMORY,
                             .value = bs_peek(machine, row.address + offset, row.size),
                             .address = row.address + offset,
                             .size = row.size,
                             .extent = (uint32_t)row.size};
        add_variable(machine, json_sprintf("+%u", offset), &value, 0, variables);
    }
}

bool bs_dap_variables(bs_dap_request *asked) {
    const bs_machine *machine = asked->debugger->machine;
    int64_t reference = bs_dap_number(asked->arguments, "variablesReference");
    json_t *variables = json_array();
    json_object_set_new(asked->body, "variables", variables);
    switch (reference) {
    case REGISTERS: add_registers(machine, variables); return true;
    case FLAGS: add_flags(machine, variables); return true;
    case GLOBALS: add_globals(machine, variables); return true;
    case STACK:
        add_elements(machine, row_of_values(machine, STACK), variables);
        return true; // it may be empty
    default: add_elements(machine, row_of_values(machine, reference), variables);
    }
    return json_array_size(variables) || bs_bad_usage(asked->diagnostics, "there are no such variables.");
}

char *bs_dap_place_of(const bs_dap_request *asked) {
    const char *name = bs_dap_text(asked->arguments, "name");
    int64_t reference = bs_dap_number(asked->arguments, "variablesReference");
    bs_value_of row = row_of_values(asked->debugger->machine, reference);
    if (row.extent)
        return bs_format("[0x%X%s].%c", row.address, name, "?bw?l"[row.size]);
    if (reference != REGISTERS)
        return bs_format("%s", name);
    char *lower = bs_format("$%s", name);
    for (char *letter = lower; *letter; letter++)
        *letter = (char)tolower((unsigned char)*letter);
    return lower;
}

static bool set_flag(bs_dap_request *asked) {
    bs_machine *machine = asked->debugger->machine;
    int number = status_register(machine);
    const bs_register *status = &machine->type->registers[number];
    const char *name = bs_dap_text(asked->arguments, "name"),
               *flag = *name && *name != '-' ? strchr(status->flags, *name) : NULL;
    bs_value_of value;
    if (!flag)
        return bs_bad_usage(asked->diagnostics, "there is no such flag.");
    if (!bs_may_edit(asked->debugger, asked->diagnostics) ||
        !bs_evaluate(machine, bs_dap_text(asked->arguments, "value"), &value, asked->diagnostics))
        return false;
    uint32_t bit = 1u << (status->bits - 1 - (flag - status->flags));
    machine->type->set_register(
        machine, number, (machine->type->get_register(machine, number) & ~bit) | (value.value ? bit : 0));
    bs_edited(asked->debugger);
    json_object_set_new(asked->body, "value", json_string(value.value ? "1" : "0"));
    return true;
}

bool bs_dap_set_variable(bs_dap_request *asked) {
    if (bs_dap_number(asked->arguments, "variablesReference") == FLAGS)
        return set_flag(asked);
    char *place = bs_dap_place_of(asked),
         *assignment = bs_format("%s=%s", place, bs_dap_text(asked->arguments, "value"));
    bs_value_of value;
    bool good = bs_debugger_assign(asked->debugger, assignment, asked->diagnostics) &&
                bs_evaluate(asked->debugger->machine, place, &value, asked->diagnostics);
    if (good)
        json_object_set_new(asked->body, "value", value_text(asked->debugger->machine, &value));
    free(assignment);
    free(place);
    return good;
}

// In the console, what is no expression is one of the terminal's commands.
bool bs_dap_evaluate(bs_dap_request *asked) {
    const bs_machine *machine = asked->debugger->machine;
    const char *text = bs_dap_text(asked->arguments, "expression");
    bool in_console = strcmp(bs_dap_text(asked->arguments, "context"), "repl") == 0;
    bs_diagnostics attempt = {0};
    bs_value_of value;
    bool good = bs_evaluate(machine, text, &value, in_console ? &attempt : asked->diagnostics);
    json_object_set_new(asked->body, "variablesReference", json_integer(0));
    if (good) {
        json_object_set_new(asked->body, "result", value_text(machine, &value));
        json_object_set_new(asked->body, "memoryReference",
                            reference_to(value.kind == BS_MEMORY ? value.address : (uint32_t)value.value));
    } else if (in_console) {
        bs_buffer out = {0};
        good = bs_obey(&asked->dap->commands, text, &out, asked->diagnostics);
        json_object_set_new(asked->body, "result", text_of(&out));
    }
    bs_diagnostics_free(&attempt);
    return good;
}

// ---- Memory and code ----

static bool read_reference(bs_dap_request *asked, uint32_t *address) {
    bs_value_of place;
    if (!bs_evaluate_place(asked->debugger->machine, bs_dap_text(asked->arguments, "memoryReference"), &place,
                           asked->diagnostics))
        return false;
    *address = place.address + (uint32_t)bs_dap_number(asked->arguments, "offset");
    return true;
}

static void add_base64(const bs_buffer *bytes, bs_buffer *out) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0; at < bytes->size; at += 3) {
        size_t count = BS_MIN(bytes->size - at, 3);
        uint32_t group = 0;
        for (size_t i = 0; i < count; i++)
            group |= (uint32_t)bytes->data[at + i] << (16 - 8 * i);
        for (size_t i = 0; i < 4; i++)
            bs_buffer_add(out, i <= count ? &digits[group >> (18 - 6 * i) & 63] : "=", 1);
    }
}

bool bs_dap_read_memory(bs_dap_request *asked) {
    const bs_machine *machine = asked->debugger->machine;
    int64_t count = bs_dap_number(asked->arguments, "count");
    uint32_t address;
    if (!read_reference(asked, &address))
        return false;
    bs_buffer bytes = {0}, text = {0};
    for (uint32_t i = 0; i < BS_MIN(count, MOST_BYTES); i++)
        bs_buffer_add_le(&bytes, machine->type->peek(machine, address + i), 1);
    add_base64(&bytes, &text);
    json_object_set_new(asked->body, "address", reference_to(address));
    json_object_set_new(asked->body, "data", text_of(&text));
    bs_buffer_free(&bytes);
    return true;
}

bool bs_dap_disassemble(bs_dap_request *asked) {
    const bs_machine *machine = asked->debugger->machine;
    int64_t skipped = bs_dap_number(asked->arguments, "instructionOffset"),
            count = bs_dap_number(asked->arguments, "instructionCount");
    uint32_t address;
    if (count < 0 || count > MOST_INSTRUCTIONS || skipped < -MOST_INSTRUCTIONS || skipped > MOST_INSTRUCTIONS)
        return bs_bad_usage(asked->diagnostics, "it reads %d instructions at most.", MOST_INSTRUCTIONS);
    if (!read_reference(asked, &address))
        return false;
    if (skipped < 0)
        address = bs_code_before(machine, address, (int)-skipped);
    json_t *instructions = json_array();
    for (int64_t i = -BS_MAX(skipped, 0); i < count; i++) {
        bs_buffer text = {0};
        uint32_t length = (uint32_t)machine->type->disassemble(machine, address, &text);
        const bs_label *label = bs_label_over(&machine->symbols, address, &(uint32_t){0});
        json_t *instruction =
            json_pack("{so so so*}", "address", reference_to(address), "instruction", text_of(&text),
                      "symbol", label && label->address == address ? bs_json_text(label->name) : NULL);
        add_source(asked, bs_line_at(&machine->symbols.source, address), "location", instruction);
        if (i >= 0)
            json_array_append(instructions, instruction);
        json_decref(instruction);
        address += length;
    }
    json_object_set_new(asked->body, "instructions", instructions);
    return true;
}
