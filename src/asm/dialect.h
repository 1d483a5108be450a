// What a dialect gives the assembler's front end, and what it may ask of it.
// Passes repeat until no symbol changes. Each pass does everything, and only the last one's output and
// errors are kept, so a dialect need not know which pass it is in.
#pragma once

#include "asm/assembler.h"

typedef struct {
    int32_t number;
    bool forward;   // it uses a symbol that is defined further on
    bool undefined; // in the first pass, or by mistake; the number is then 0
    bool placed;    // it comes from a label, or from the address of the line
} bs_value;

typedef enum {
    BS_ADD,
    BS_SUBTRACT,
    BS_MULTIPLY,
    BS_DIVIDE,
    BS_MODULO,
    BS_AND,
    BS_OR,
    BS_XOR,
    BS_SHIFT_LEFT,
    BS_SHIFT_RIGHT, // unsigned
    BS_EQUAL,
    BS_UNEQUAL,
    BS_LESS,
    BS_GREATER,
    BS_AT_MOST,
    BS_AT_LEAST,
    BS_BOTH,
    BS_EITHER,
} bs_operation;

// Tables of these, and of directives, end with an entry that has no text. The first that matches is taken.
typedef struct {
    const char *text;
    int precedence; // from 1; higher binds tighter
    bs_operation operation;
} bs_operator;

typedef enum { BS_LABEL, BS_CONSTANT, BS_VARIABLE, BS_REGISTER_LIST, BS_MACRO } bs_symbol_kind;

// The current line. Its parts point into `text`, which is how an error gets its column.
typedef struct {
    const char *typed;
    char *text; // in upper case outside single quotes, if the dialect folds case
    const char *label, *operation_at, *operands;
    size_t label_length; // 0 if there is none, or once it is defined
    size_t operation_length;
    char operation[80]; // in upper case
    char size;          // the letter after the operation's dot, or 0
} bs_statement;

typedef struct {
    const bs_dialect *dialect;
    bs_assembly *assembly;
    void *state; // the dialect's; zeroed for each pass
    bs_statement line;
    uint32_t address;
    bool discards; // bytes move the address, and are not kept
    bool skipping; // inside a false condition
    bool ended;    // no more lines are read
    bool forgives; // a name that is not defined yet counts as 0
    bool hides_lines, lists_macros, lists_generated, hides_warnings;
} bs_assembler;

typedef enum {
    BS_PLAIN,       // the label is defined before the handler runs
    BS_OWNS_LABEL,  // the handler defines it, or it is defined afterwards
    BS_CONDITIONAL, // the handler runs while skipping too
} bs_directive_kind;

typedef struct {
    const char *name;
    void (*handle)(bs_assembler *as);
    bs_directive_kind kind;
} bs_directive;

struct bs_dialect {
    const char *name, *title;
    const char *extensions; // of its sources and images, each between spaces, as in " .x68 .s68 "
    uint32_t last_address;
    bool folds_case, has_sizes;
    bool spaced;          // blanks may stand anywhere in operands, and NAME=VALUE needs none
    bool named_arguments; // of macros, whose own names then keep their case
    bool macros_first;    // a macro may take the name of a directive
    bool redefines;       // any name may be defined again; a line above them all gets the first value
    // Another way to write for the same processor; or NULL. A source is taken to be in it once it uses a
    // directive that only the variant has.
    const bs_dialect *variant;
    const char *spelling;   // what --dialect calls this one; NULL if there is no choice
    size_t significant;     // characters of a name; 0: all
    const char *name_signs; // what a name may hold besides letters, digits and underscores
    size_t state_size;
    const bs_operator *operators;
    const bs_directive *directives; // MACRO, ENDM and MEXIT are the front end's own
    const bs_directive *inherited;  // searched after those; or NULL
    // Whether a label belongs to the last one that is not local.
    bool (*is_local)(const char *name, size_t length);
    // Defines a label that is no name, such as a number. False if it is not one. May be NULL.
    bool (*own_label)(bs_assembler *as);
    // A term of the dialect's own, such as a character. False if none starts here.
    bool (*read_term)(bs_assembler *as, const char **at, bs_value *value);
    // False if the operation is no instruction. It defines the label, once the address is aligned.
    bool (*instruction)(bs_assembler *as);
    void (*end_pass)(bs_assembler *as); // may be NULL
    bool (*write_image)(const bs_assembly *assembly, const char *path, bs_buffer *image,
                        bs_diagnostics *diagnostics);
};

// Up to a NULL.
extern const bs_dialect *const bs_dialects[];

// `at` points into the line. Only a line's first error is kept. Yields false.
bool bs_asm_error(bs_assembler *as, const char *at, const char *format, ...) BS_PRINTF(3, 4);
void bs_asm_warn(bs_assembler *as, const char *at, const char *format, ...) BS_PRINTF(3, 4);

// "file:line" of the current line, newly allocated.
char *bs_asm_place(const bs_assembler *as);
const char *bs_asm_skip_blanks(const char *at);

// The length of the name that starts here; 0 if none does.
size_t bs_asm_name_length(const bs_assembler *as, const char *at);

// Each moves `*at` past what it reads, and is false after a mistake of syntax. Blanks end an expression,
// except between brackets.
bool bs_asm_expression(bs_assembler *as, const char **at, bs_value *value);
bool bs_asm_term(bs_assembler *as, const char **at, bs_value *value);  // what a prefix applies to
bool bs_asm_known(bs_assembler *as, const char **at, int32_t *number); // refuses forward references
bool bs_asm_comma(bs_assembler *as, const char **at);                  // and any blanks round it
bool bs_asm_fits(bs_assembler *as, const char *at, bs_value value, int32_t least, int32_t most,
                 const char *what);

// False unless only a comment follows. It warns of a comment that looks like more of the operands.
bool bs_asm_ends(bs_assembler *as, const char *at);
// The same warning, for an operation that takes none.
void bs_asm_takes_nothing(bs_assembler *as);

// Gives the line's label the current address, unless it has been defined.
void bs_asm_place_label(bs_assembler *as);
// Gives the line's label a value; an error if there is none.
void bs_asm_define_label(bs_assembler *as, bs_value value, bs_symbol_kind kind);
// A constant whose name is not the line's label.
void bs_asm_define_constant(bs_assembler *as, const char *name, size_t length, int32_t number);
// For names that the dialect makes up. They open no scope, and stay out of the symbols.
void bs_asm_define_hidden(bs_assembler *as, const char *name, int32_t number);
// Whether a line above this one defines it.
bool bs_asm_is_above(bs_assembler *as, const char *name, size_t length);
// False if no pass has defined it yet.
bool bs_asm_look_up(bs_assembler *as, const char *name, size_t length, bs_value *value, bs_symbol_kind *kind);

// The most significant byte comes first.
void bs_asm_emit(bs_assembler *as, uint32_t value, int size);
void bs_asm_fill(bs_assembler *as, int64_t count, uint32_t value, int size);
void bs_asm_reserve(bs_assembler *as, int64_t bytes);

// Assembles a line that the dialect wrote, as part of the current one.
void bs_asm_generate(bs_assembler *as, const char *format, ...) BS_PRINTF(2, 3);

// Argument `number` of the macro being expanded, from 1; "" if it was not given, NULL outside a macro.
const char *bs_asm_argument(const bs_assembler *as, int number);

// For BS_CONDITIONAL handlers. Evaluate nothing while skipping.
void bs_asm_if(bs_assembler *as, bool condition);
// The same for the next branch of the open condition. `test` is called only if no branch has been taken.
void bs_asm_else_if(bs_assembler *as, bool (*test)(bs_assembler *as));

// Handlers for a dialect's table.
void bs_asm_else(bs_assembler *as);    // BS_CONDITIONAL
void bs_asm_end_if(bs_assembler *as);  // BS_CONDITIONAL
void bs_asm_equ(bs_assembler *as);     // BS_OWNS_LABEL
void bs_asm_set(bs_assembler *as);     // BS_OWNS_LABEL
void bs_asm_include(bs_assembler *as); // the name may be in either kind of quotes, or none
void bs_asm_include_bytes(bs_assembler *as);
void bs_asm_leave(bs_assembler *as);    // the macro being expanded
void bs_asm_locals(bs_assembler *as);   // names that each expansion has for itself
void bs_asm_end_file(bs_assembler *as); // the one being read, and not any that included it
void bs_asm_fail(bs_assembler *as);     // the operands are the message
