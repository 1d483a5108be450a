// The debugger for editors (DAP) and for gdb.
#include "debug/dap.h"
#include "debug/gdb.h"
#include "support/bugs.h"
#include "support/programs.h"
#include "support/support.h"

#include "base/text.h"
#include "base/tree.h"

// ---- The Debug Adapter Protocol ----

typedef struct {
    bs_dap dap;
    json_t *heard; // since the last request
} client;

static void hear(void *context, const char *message) {
    json_t *parsed = json_loads(message, JSON_ALLOW_NUL, NULL);
    assert_non_null(parsed);
    json_array_append_new(((client *)context)->heard, parsed);
}

static void connect_client(client *editor) {
    *editor = (client){.dap = {.send = hear, .context = editor}, .heard = json_array()};
}

static void drop_client(client *editor) {
    bs_dap_free(&editor->dap);
    json_decref(editor->heard);
}

static const json_t *last_with(const client *editor, const char *key, const char *value) {
    for (size_t i = json_array_size(editor->heard); i > 0; i--)
        if (strcmp(bs_dap_text(json_array_get(editor->heard, i - 1), key), value) == 0)
            return json_array_get(editor->heard, i - 1);
    return NULL;
}

// The arguments have ' for ". Gives the response, once any motion has stopped.
static const json_t *try_asking(client *editor, const char *command, const char *arguments) {
    char *message = text("{'seq':1,'type':'request','command':'%s','arguments':{%s}}", command, arguments);
    for (char *quote; (quote = strchr(message, '\''));)
        *quote = '"';
    json_array_clear(editor->heard);
    bs_dap_receive(&editor->dap, message, strlen(message));
    for (int frames = 0; editor->dap.debugger && editor->dap.debugger->is_moving && frames < 200; frames++) {
        bs_go_on(editor->dap.debugger, &(bs_input){0});
        bs_dap_report(&editor->dap);
    }
    return last_with(editor, "command", command);
}

static const json_t *ask(client *editor, const char *command, const char *arguments) {
    const json_t *response = try_asking(editor, command, arguments);
    if (!json_is_true(json_object_get(response, "success")))
        fail_msg("%s: %s", command, bs_dap_text(response, "message"));
    return json_object_get(response, "body");
}

static const json_t *first_of(const json_t *body, const char *key) {
    return json_array_get(json_object_get(body, key), 0);
}

static void expect_stop(client *editor, const char *reason, int line) {
    assert_string_equal(bs_dap_text(json_object_get(last_with(editor, "event", "stopped"), "body"), "reason"),
                        reason);
    assert_int_equal(
        bs_dap_number(first_of(ask(editor, "stackTrace", "'threadId':1"), "stackFrames"), "line"), line);
}

static const char *value_of(client *editor, const char *expression) {
    return bs_dap_text(ask(editor, "evaluate", text("'expression':'%s'", expression)), "result");
}

static void launch(client *editor, const char *arguments) {
    connect_client(editor);
    assert_true(json_is_true(json_object_get(ask(editor, "initialize", ""), "supportsStepBack")));
    assert_non_null(last_with(editor, "event", "initialized"));
    ask(editor, "launch", arguments);
}

TEST(an_editor_finds_the_bug_on_every_machine) {
    for (int which = 0; which < BUG_68000_C; which++) {
        planted_bug bug = plant_bug(which);
        char *source = bs_absolute_path(bug.source);
        client editor;
        launch(&editor, text("'program':'%s','headless':true", bug.image));
        const json_t *set =
            ask(&editor, "setBreakpoints",
                text("'source':{'path':'%s'},'breakpoints':[{'line':%d}]", source, bug.end_line));
        assert_true(json_is_true(json_object_get(first_of(set, "breakpoints"), "verified")));
        ask(&editor, "configurationDone", "");
        expect_stop(&editor, "breakpoint", bug.end_line);
        assert_string_equal(
            bs_dap_text(json_object_get(first_of(ask(&editor, "stackTrace", ""), "stackFrames"), "source"),
                        "path"),
            source);
        assert_string_equal(value_of(&editor, "lives"), "0 ($00)");
        char *globals = json_dumps(ask(&editor, "variables", "'variablesReference':3"), 0);
        assert_contains(globals, "lives");
        assert_null(strstr(globals, "clear"));
        free(globals);
        const char *data = text(
            "%s", bs_dap_text(ask(&editor, "dataBreakpointInfo", "'variablesReference':3,'name':'lives'"),
                              "dataId"));
        ask(&editor, "setDataBreakpoints", text("'breakpoints':[{'dataId':'%s'}]", data));
        ask(&editor, "reverseContinue", "");
        expect_stop(&editor, "data breakpoint", bug.bug_line);
        assert_string_equal(value_of(&editor, "lives"), "3 ($03)");
        ask(&editor, "setDataBreakpoints", "'breakpoints':[]");
        ask(&editor, "continue", "");
        ask(&editor, "stepBack", "");
        expect_stop(&editor, "step", bug.call_line);
        drop_client(&editor);
        free(source);
    }
}

TEST(an_editor_reads_and_changes_the_machine) {
    client editor;
    launch(&editor, text("'program':'%s','stopOnEntry':true,'stdin':'20\\n','set':['d2=1']",
                         easy68k_program(" MOVEQ #4,D0\n TRAP #15\n ADD.L D2,D1\n MOVEQ #3,D0\n TRAP #15\n "
                                         "SIMHALT\nWORDS DC.W $4142,$4344\nAFTER")));
    ask(&editor, "configurationDone", "");
    expect_stop(&editor, "entry", 3);
    assert_string_equal(
        bs_dap_text(ask(&editor, "setVariable", "'variablesReference':1,'name':'D2','value':'d2+21'"),
                    "value"),
        "22 ($00000016)");
    ask(&editor, "setVariable", "'variablesReference':2,'name':'C','value':'1'");
    assert_contains(value_of(&editor, "sr"), "xnzvC");
    assert_string_equal(
        bs_dap_text(ask(&editor, "readMemory", "'memoryReference':'words','count':4"), "data"), "QUJDRA==");
    ask(&editor, "next", "'granularity':'instruction'");
    assert_contains(
        bs_dap_text(first_of(ask(&editor, "disassemble",
                                 "'memoryReference':'0x1004','instructionOffset':-1,'instructionCount':2"),
                             "instructions"),
                    "instruction"),
        "TRAP");
    assert_contains(
        bs_dap_text(ask(&editor, "evaluate", "'context':'repl','expression':'x/2xw words'"), "result"),
        "4142 4344");
    ask(&editor, "continue", "");
    assert_string_equal(bs_dap_text(json_object_get(last_with(&editor, "event", "output"), "body"), "output"),
                        "42");
    assert_non_null(last_with(&editor, "event", "terminated"));
    drop_client(&editor);

    launch(&editor, text("'program':'%s'", easy68k_program(" BRA *")));
    ask(&editor, "configurationDone", "");
    ask(&editor, "pause", "");
    expect_stop(&editor, "pause", 3);
    drop_client(&editor);
    launch(&editor, text("'program':'%s'", easy68k_program(" NOP\n DIVU #0,D0")));
    ask(&editor, "configurationDone", "");
    expect_stop(&editor, "exception", 4);
    drop_client(&editor);
}

TEST(a_broken_request_gets_an_error) {
    static const char *const commands[] = {"stackTrace",
                                           "variables",
                                           "setVariable",
                                           "evaluate",
                                           "readMemory",
                                           "disassemble",
                                           "setBreakpoints",
                                           "setDataBreakpoints",
                                           "dataBreakpointInfo",
                                           "setInstructionBreakpoints",
                                           "setFunctionBreakpoints",
                                           "stepBack",
                                           "stepIn",
                                           "stepOut",
                                           "launch",
                                           "nonsense"};
    static const char *const keys[] = {"variablesReference",
                                       "name",
                                       "value",
                                       "expression",
                                       "memoryReference",
                                       "count",
                                       "offset",
                                       "instructionOffset",
                                       "instructionCount",
                                       "source",
                                       "breakpoints",
                                       "startFrame",
                                       "levels",
                                       "program",
                                       "granularity"};
    static const char *const values[] = {"1",
                                         "2",
                                         "4",
                                         "5",
                                         "-1",
                                         "9223372036854775807",
                                         "-9223372036854775807",
                                         "''",
                                         "'d0'",
                                         "'0x1000'",
                                         "'((('",
                                         "null",
                                         "[7]",
                                         "[{'line':-5,'name':7,'dataId':'0','condition':'/'}]",
                                         "{'path':'test.X68'}"};
    client editor;
    connect_client(&editor);
    assert_contains(bs_dap_text(try_asking(&editor, "next", ""), "message"), "no program");
    assert_null(try_asking(&editor, "configurationDone", "")); // it is kept for the launch
    assert_contains(bs_dap_text(try_asking(&editor, "launch", "'program':'missing.X68'"), "message"),
                    "missing.X68");
    assert_non_null(last_with(&editor, "command", "configurationDone"));
    ask(&editor, "launch",
        text("'program':'%s','stopOnEntry':true", easy68k_program("LOOP BSR SUB\n BRA LOOP\nSUB RTS")));
    bs_random random = {1};
    for (int round = 0; round < rounds(1500, 50000); round++) {
        bs_buffer arguments = {0};
        for (int i = 0; i < 6; i++)
            bs_buffer_printf(&arguments, "%s'%s':%s", i ? "," : "",
                             keys[bs_random_below(&random, BS_COUNT(keys))],
                             values[bs_random_below(&random, BS_COUNT(values))]);
        const char *command = commands[bs_random_below(&random, BS_COUNT(commands))];
        if (bs_starts_with(command, "step") && round % 16) // each loads 16 MB
            command = "scopes";
        const json_t *response = try_asking(&editor, command, bs_buffer_text(&arguments));
        assert_true(json_is_true(json_object_get(response, "success")) || *bs_dap_text(response, "message"));
        bs_buffer_free(&arguments);
    }
    drop_client(&editor);
}

TEST(the_adapter_ends_cleanly_when_its_client_goes) {
    const char *launching =
        text("{\"seq\":1,\"command\":\"launch\",\"arguments\":{\"program\":\"%s\",\"headless\":true}}",
             easy68k_program(" BRA *"));
    const char *done = "{\"seq\":2,\"command\":\"configurationDone\"}";
    write_text("in", text("Content-Length: 3\r\n\r\n{{{Content-Length: %zu\r\n\r\n%sContent-Length: "
                          "%zu\r\n\r\n%sContent-Len",
                          strlen(launching), launching, strlen(done), done));
    const char *said = succeed("timeout 20 blitsmith debug --dap < in");
    assert_contains(said, "\"success\":false");
    assert_contains(said, "\"command\":\"configurationDone\",\"success\":true");
    expect_failure(shell("printf 'Content-Length: 99999999999\\r\\n\\r\\n' | blitsmith debug --dap"), 1,
                   "up to 16 MB");
}

// ---- gdb ----

static const char *with_gdb(const planted_bug *bug, const char *commands) {
    char *elf = bs_path_with_extension(bug->image, ".elf");
    write_text("commands.gdb", commands);
    const char *said = succeed("rm -f waiting; timeout 60 blitsmith run '%s' --headless --gdb 0 2>waiting & "
                               "for i in $(seq 300); do grep -qs 127 waiting && break; sleep 0.1; done; "
                               "timeout 60 gdb-multiarch -nx -batch '%s' -ex \"$(grep -o 'target remote.*' "
                               "waiting)\" -x commands.gdb 2>&1; wait $!",
                               bug->image, elf);
    free(elf);
    return said;
}

TEST(gdb_shows_locals_and_structures_and_goes_backwards) {
    for (int which = BUG_GBA; which <= BUG_68000_C; which++) {
        planted_bug bug = plant_bug(which);
        const char *said = with_gdb(
            &bug,
            "break clear\ncontinue\nwatch lives\ncontinue\ninfo locals\nbacktrace\nprint place\ndelete\n"
            "break 11\ncontinue\nwatch lives\nreverse-continue\ninfo line\nprint (int)lives\ndelete\n"
            "set var place.y = 50\ntbreak 12\ncontinue\nprint place\n");
        static const char *const expected[] = {"count=4) at main.c:5",    "New value = 0",  "i = 4",
                                               "in main () at main.c:10", "{x = 7, y = 9}", "$2 = 3",
                                               "{x = 0, y = 50}"};
        for (size_t i = 0; i < BS_COUNT(expected); i++)
            assert_contains(said, expected[i]);
    }
    expect_failure(shell("blitsmith run %s --headless --gdb 0", plant_bug(BUG_VECTREX).image), 2,
                   "does not know this machine");
}

TEST(a_broken_packet_harms_nothing) {
    bs_settings settings = {0};
    bs_debugger *debugger = bs_open_debugger(vectrex_program(" bra *"), &settings, &(bs_diagnostics){0});
    bs_gdb server = {.debugger = debugger};
    bs_add_words(&server.registers, "a b");
    bs_buffer_printf(&server.received, "$g#00");
    bs_serve_gdb(&server);
    assert_string_equal(bs_buffer_text(&server.answer), "-");
    bs_random random = {1};
    for (int round = 0; round < rounds(2000, 100000); round++) {
        static const char starts[] = "gGpPmMZzbsq?Hv", letters[] = "0123f,,:=;\3";
        char packet[12] = {starts[bs_random_below(&random, sizeof starts - 1)]};
        unsigned sum = (uint8_t)*packet;
        for (int i = 1, length = bs_random_below(&random, sizeof packet); i < length; i++) {
            packet[i] = letters[bs_random_below(&random, sizeof letters - 1)];
            sum += (uint8_t)packet[i];
        }
        if (strchr("GPMb", *packet) && round % 16) // each saves or loads a state
            continue;
        server.answer.size = 0;
        bs_buffer_printf(&server.received, "$%s#%02x", packet, sum & 0xFF);
        bs_serve_gdb(&server);
        bs_pause(debugger);
        bs_serve_gdb(&server);
        assert_memory_equal(server.answer.data, "+$", 2);
    }
    bs_close_gdb(&server);
    bs_close_debugger(debugger);
}

RUN_TESTS(CASE(an_editor_finds_the_bug_on_every_machine), CASE(an_editor_reads_and_changes_the_machine),
          CASE(a_broken_request_gets_an_error), CASE(the_adapter_ends_cleanly_when_its_client_goes),
          CASE(gdb_shows_locals_and_structures_and_goes_backwards), CASE(a_broken_packet_harms_nothing))
