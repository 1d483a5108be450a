// Chooses an instruction's form, and encodes it.
#include "asm/m68000/instructions.h"

typedef struct {
    bs_assembler *as;
    bs_m68_written_operand operands[2];
    int count;
    const bs_m68_form *form;
    int size, condition;
} instruction;

// A general name also stands for its special forms, which are tried in this order.
static const char *const families[][5] = {
    {"ADD", "ADDA", "ADDI", "ADD"},
    {"SUB", "SUBA", "SUBI", "SUB"},
    {"CMP", "CMP", "CMPA", "CMPI", "CMPM"},
    {"AND", "AND", "ANDI"},
    {"OR", "OR", "ORI"},
    {"EOR", "EOR", "EORI"},
    {"MOVE", "MOVE", "MOVEA"},
};

int bs_m68_read_condition(const char *name, size_t length) {
    for (int i = 0; i < 18; i++) {
        const char *known = i < 16 ? bs_m68_conditions[i] : i == 16 ? "HS" : "LO";
        if (length == strlen(known) && strncmp(name, known, length) == 0)
            return i < 16 ? i : i - 12;
    }
    return -1;
}

static bool is_named(const bs_m68_form *form, const char *name, int *condition) {
    if (*form->name != *name)
        return false;
    size_t stem = strcspn(form->name, "?");
    *condition = 0;
    if (!form->name[stem] || strncmp(form->name, name, stem) != 0)
        return strcmp(form->name, name) == 0;
    *condition = bs_m68_read_condition(name + stem, strlen(name + stem));
    return *condition >= (form->operation == M68_BRANCH ? 2 : 0);
}

static bool is_branch(const bs_m68_form *form) {
    return form->operands[0].place == M68_IN_BRANCH;
}

// 0 if the form cannot have the size that was written.
static int size_for(const bs_m68_form *form, char letter) {
    int size = letter == 'B' || letter == 'S' ? 1 : letter == 'W' ? 2 : letter == 'L' ? 4 : 0;
    if (!letter)
        return !form->sizes || form->sizes & 2 ? 2 : form->sizes;
    return is_branch(form) || form->operation == M68_BIT_FIELD || (form->sizes & size && letter != 'S') ? size
                                                                                                        : 0;
}

// How many operands the form takes as they are written.
static int operands_accepted(const instruction *code, const bs_m68_form *form) {
    for (int i = 0; i < 2; i++) {
        const bs_m68_written_operand *operand = &code->operands[i];
        bs_m68_mode mode =
            form->operation == M68_MOVEP && operand->mode == M68_INDIRECT ? M68_DISPLACED : operand->mode;
        bool wants_field = form->operation == M68_BIT_FIELD && form->operands[i].place == M68_IN_EA;
        if (i < code->count ? !(form->operands[i].modes >> mode & 1) || operand->has_field != wants_field
                            : form->operands[i].modes)
            return i;
    }
    return 2;
}

enum { WRONG_SIZE = 2, FOUND };

// How far the best form of this name got.
static int try_name(instruction *code, const char *name) {
    int best = 0;
    bool uses_address = code->operands[0].mode == M68_ADDRESS_REGISTER;
    for (const bs_m68_form *form = bs_m68_forms; form->name; form++) {
        int reached = is_named(form, name, &code->condition) ? operands_accepted(code, form) : 0;
        code->form = form;
        code->size = reached == 2 ? size_for(form, code->as->line.size) : 0;
        if (code->size > uses_address)
            return FOUND;
        best = BS_MAX(best, reached);
    }
    return best;
}

// As most assemblers do, but only once the value is known, so that sizes are the same in every pass.
static const char *quick_name(const instruction *code) {
    const bs_m68_written_operand *source = &code->operands[0];
    const char *name = code->as->line.operation;
    int32_t number = source->value.number;
    if (code->count < 2 || source->mode != M68_IMMEDIATE || source->value.forward || source->stays_long)
        return NULL;
    if (code->form->operation == M68_MOVE)
        return code->size == 4 && number == (int8_t)number && code->operands[1].mode == M68_DATA_REGISTER
                   ? "MOVEQ"
                   : NULL;
    if (number < 1 || number > 8)
        return NULL;
    return strncmp(name, "ADD", 3) == 0 ? "ADDQ" : strncmp(name, "SUB", 3) == 0 ? "SUBQ" : NULL;
}

static bool choose_form(instruction *code) {
    const bs_statement *line = &code->as->line;
    const char *const *names = (const char *const[4]){line->operation};
    for (size_t i = 0; i < BS_COUNT(families); i++)
        names = strcmp(families[i][0], line->operation) == 0 ? families[i] + 1 : names;
    int best = 0;
    for (int i = 0; i < 4 && names[i] && best != FOUND; i++) {
        int reached = try_name(code, names[i]);
        best = BS_MAX(best, reached);
    }
    if (best == FOUND)
        return !quick_name(code) || try_name(code, quick_name(code)) == FOUND;
    if (best == WRONG_SIZE)
        return bs_asm_error(code->as, line->operation_at, "%s cannot have the size .%c with these operands.",
                            line->operation, line->size);
    if (best == code->count)
        return bs_asm_error(code->as, line->operands, "%s needs another operand, after a comma.",
                            line->operation);
    return bs_asm_error(code->as, code->operands[best].at, "%s cannot take this as its %s operand.",
                        line->operation, best ? "second" : "first");
}

// ---- Encoding ----

static bs_value distance_to(const bs_m68_written_operand *operand, uint32_t from) {
    bs_value distance = operand->value;
    distance.number = (int32_t)((uint32_t)distance.number - from);
    return distance;
}

static void emit_immediate(bs_assembler *as, const bs_m68_written_operand *operand, int size) {
    if (size < 4)
        bs_asm_fits(as, operand->at, operand->value, size == 1 ? INT8_MIN : INT16_MIN,
                    size == 1 ? UINT8_MAX : UINT16_MAX, size == 1 ? "a byte" : "a word");
    bs_asm_emit(as, (uint32_t)operand->value.number & (size == 1 ? 0xFF : UINT32_MAX), BS_MAX(size, 2));
}

static void emit_extension(bs_assembler *as, const bs_m68_written_operand *operand, bs_m68_mode mode,
                           int size) {
    bool relative = mode == M68_PC_DISPLACED || mode == M68_PC_INDEXED;
    bs_value value = relative ? distance_to(operand, as->address) : operand->value;
    const char *what = relative ? "the distance to this label" : "a displacement";
    switch (mode) {
    case M68_DISPLACED:
    case M68_PC_DISPLACED:
        bs_asm_fits(as, operand->at, value, INT16_MIN, INT16_MAX, what);
        bs_asm_emit(as, (uint32_t)value.number, 2);
        break;
    case M68_INDEXED:
    case M68_PC_INDEXED:
        bs_asm_fits(as, operand->at, value, INT8_MIN, INT8_MAX, what);
        bs_asm_emit(as, operand->index | (uint8_t)value.number, 2);
        break;
    case M68_SHORT_ADDRESS:
    case M68_LONG_ADDRESS: bs_asm_emit(as, (uint32_t)value.number, mode == M68_SHORT_ADDRESS ? 2 : 4); break;
    case M68_IMMEDIATE: emit_immediate(as, operand, size); break;
    default: break;
    }
}

static void emit_branch(const instruction *code, uint32_t opcode) {
    bs_assembler *as = code->as;
    const bs_m68_written_operand *target = &code->operands[0];
    bs_value distance = distance_to(target, as->address + 2);
    bool reaches = distance.number && distance.number == (int8_t)distance.number;
    bool is_short = as->line.size ? code->size == 1 : reaches && !distance.forward;
    if (is_short && !reaches && !distance.undefined)
        bs_asm_error(as, target->at, "a short branch cannot reach %s. Drop the .%c.",
                     distance.number ? "so far" : "the very next instruction", as->line.size);
    bs_asm_emit(as, opcode | (is_short ? (uint8_t)distance.number : 0), 2);
    if (!is_short)
        emit_extension(as, target, M68_PC_DISPLACED, 2);
}

static uint32_t opcode_bits(bs_assembler *as, bs_m68_place place, const bs_m68_written_operand *operand) {
    bool is_value = place == M68_IN_COUNT || place == M68_IN_BYTE || place == M68_IN_VECTOR;
    if (is_value)
        bs_asm_fits(as, operand->at, operand->value, place == M68_IN_BYTE ? INT8_MIN : place == M68_IN_COUNT,
                    place == M68_IN_BYTE    ? UINT8_MAX
                    : place == M68_IN_COUNT ? 8
                                            : 15,
                    "this number");
    return place == M68_IN_BRANCH ? 0
                                  : bs_m68_operand_bits(place, operand->mode,
                                                        is_value ? operand->value.number : operand->number);
}

static uint32_t reversed(uint32_t list) {
    uint32_t result = 0;
    for (int i = 0; i < 16; i++)
        result = result << 1 | (list >> i & 1);
    return result;
}

static void emit(const instruction *code) {
    bs_assembler *as = code->as;
    const bs_m68_form *form = code->form;
    uint32_t opcode = form->bits | bs_m68_size_bits(form, code->size) | (uint32_t)code->condition << 8,
             field = 0;
    for (int i = 0; i < code->count; i++) {
        const bs_m68_written_operand *operand = &code->operands[i];
        opcode |= opcode_bits(as, form->operands[i].place, operand);
        field |= form->operands[i].place == M68_IN_FIELD ? (uint32_t)operand->number << 12 : operand->field;
    }
    if (is_branch(form)) {
        emit_branch(code, opcode);
        return;
    }
    bs_asm_emit(as, opcode, 2);
    if (form->operation == M68_BIT_FIELD)
        bs_asm_emit(as, field, 2);
    for (int i = 0; i < code->count; i++) {
        uint32_t list = (uint32_t)code->operands[i].value.number;
        if (code->operands[i].mode == M68_LIST)
            bs_asm_emit(as, code->operands[1].mode == M68_PREDECREMENT ? reversed(list) : list, 2);
        else if (form->operands[i].place == M68_IN_WORD)
            emit_immediate(as, &code->operands[i], form->sizes ? 1 : 2);
    }
    for (int i = 0; i < code->count; i++) {
        bs_m68_place place = form->operands[i].place;
        if (place == M68_IN_EA || place == M68_IN_MOVE_EA || place == M68_IN_SIZED)
            emit_extension(as, &code->operands[i], code->operands[i].mode, code->size);
        else if (place == M68_IN_DISTANCE || (form->operation == M68_MOVEP && place == M68_IN_LOW))
            emit_extension(as, &code->operands[i], place == M68_IN_LOW ? M68_DISPLACED : M68_PC_DISPLACED, 2);
    }
}

// ---- Reading ----

static bool read_operands(instruction *code, const bs_m68_form *named, int most) {
    bs_assembler *as = code->as;
    const char *at = as->line.operands;
    if (most && !*at)
        return bs_asm_error(as, at, "%s needs an operand.", as->line.operation);
    for (; code->count < most; code->count++) {
        bs_m68_written_operand *operand = &code->operands[code->count];
        const char *next = bs_asm_skip_blanks(at);
        if (code->count && *next != ',' && (!*next || try_name(code, as->line.operation) >= WRONG_SIZE))
            break;
        if (code->count && !bs_asm_comma(as, &at))
            return false;
        *operand = (bs_m68_written_operand){at, M68_LIST};
        bool is_list = named->operation == M68_MOVEM &&
                       (code->count ? code->operands[0].mode != M68_LIST : bs_m68_is_list(as, at));
        if (!(is_list ? bs_m68_read_list(as, &at, &operand->value) : bs_m68_read_operand(as, &at, operand)))
            return false;
    }
    if (named->operation == M68_EXG && code->count == 2 && code->operands[0].mode > code->operands[1].mode) {
        bs_m68_written_operand first = code->operands[0];
        code->operands[0] = code->operands[1];
        code->operands[1] = first;
    }
    if (!most)
        bs_asm_takes_nothing(as);
    return !most || bs_asm_ends(as, at);
}

void bs_m68_align(bs_assembler *as) {
    as->address += as->address & 1;
    bs_asm_place_label(as);
}

bool bs_m68_assemble_line(bs_assembler *as, const char *refusal) {
    instruction code = {as};
    const bs_m68_form *named = bs_m68_forms;
    while (named->name && !is_named(named, as->line.operation, &code.condition))
        named++;
    if (!named->name)
        return false;
    bs_m68_align(as);
    if (named->operation == M68_BIT_FIELD && refusal)
        bs_asm_error(as, as->line.operation_at, "%s", refusal);
    else if (read_operands(&code, named, !!named->operands[0].modes + !!named->operands[1].modes) &&
             choose_form(&code))
        emit(&code);
    return true;
}
