#include "debug/editor/editor.h"

#include <histedit.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

enum { REMEMBERED_LINES = 500 };

struct bs_editor {
    EditLine *line;
    History *history;
    const char *prompt;
    bs_editor_client client;
};

static bs_editor *editor_of(EditLine *line) {
    void *editor = NULL;
    el_get(line, EL_CLIENTDATA, &editor);
    return editor;
}

static const char *give_prompt(EditLine *line) {
    return editor_of(line)->prompt;
}

static int give_character(EditLine *line, wchar_t *character) {
    const bs_editor_client *client = &editor_of(line)->client;
    mbstate_t state = {0};
    for (size_t used = (size_t)-2; used >= (size_t)-2;) {
        int byte = client->next_byte(client->context);
        if (byte < 0)
            return 0;
        used = mbrtowc(character, &(char){(char)byte}, 1, &state);
        if (used == (size_t)-1)
            state = (mbstate_t){0};
    }
    return 1;
}

// Adds as much as all the words that begin so have in common.
static unsigned char complete(EditLine *line, int key) {
    (void)key;
    const LineInfo *typed = el_line(line);
    size_t length = (size_t)(typed->cursor - typed->buffer), common = 0;
    const char *first = NULL, *word;
    for (size_t i = 0; (word = editor_of(line)->client.word(i)); i++) {
        if (strncmp(word, typed->buffer, length) != 0)
            continue;
        if (!first) {
            first = word;
            common = strlen(word);
        }
        while (strncmp(first, word, common) != 0)
            common--;
    }
    for (size_t i = length; i < common; i++)
        el_insertstr(line, (char[]){first[i], 0});
    return common > length ? CC_REFRESH : CC_ERROR;
}

static bs_editor *open_editor(const char *prompt, const bs_editor_client *client) {
    bs_editor *editor = malloc(sizeof *editor);
    if (!editor)
        abort();
    setlocale(LC_CTYPE, "");
    *editor = (bs_editor){.line = el_init("blitsmith", stdin, stdout, stderr),
                          .history = history_init(),
                          .prompt = prompt,
                          .client = *client};
    if (!editor->line || !editor->history)
        abort();
    history(editor->history, &(HistEvent){0}, H_SETSIZE, REMEMBERED_LINES);
    history(editor->history, &(HistEvent){0}, H_SETUNIQUE, 1);
    el_set(editor->line, EL_CLIENTDATA, editor);
    el_set(editor->line, EL_EDITOR, "emacs");
    el_set(editor->line, EL_PROMPT, give_prompt);
    el_set(editor->line, EL_HIST, history, editor->history);
    el_set(editor->line, EL_GETCFN, give_character);
    el_set(editor->line, EL_ADDFN, "complete", "complete a command", complete);
    el_set(editor->line, EL_BIND, "^I", "complete", NULL);
    return editor;
}

static const char *read_line(bs_editor *editor) {
    int length;
    const char *text = el_gets(editor->line, &length);
    if (text && length > 1)
        history(editor->history, &(HistEvent){0}, H_ENTER, text);
    return text;
}

static void close_editor(bs_editor *editor) {
    history_end(editor->history);
    el_end(editor->line);
    free(editor);
}

const bs_editor_api bs_editor_functions = {
    .open = open_editor, .read_line = read_line, .close = close_editor};
