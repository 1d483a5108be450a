#include "project/stamp.h"

#include "base/random.h"
#include "base/text.h"
#include "base/tree.h"

enum { LARGEST_INPUT = 1 << 30, READ_MARK = '<', WRITTEN_MARK = '>' };

char *bs_stamp_path(const bs_command *command) {
    return command->stamp ? bs_format("%s", command->stamp) : bs_format("%s.stamp", command->writes.at[0]);
}

static uint64_t hash_text(uint64_t hash, const char *text) {
    return bs_hash(hash, text, strlen(text) + 1);
}

// A new text.h in an earlier folder changes what `#include "text.h"` means, though no file that was read has.
// So every folder that is searched is asked for every name by which an input may have been included.
static uint64_t hash_namesakes(uint64_t hash, const bs_stamp *stamp) {
    bs_strings folders = {0}, names = {0};
    BS_EACH(char *, folder, *stamp->include_folders)
        bs_add_once(&folders, *folder);
    BS_EACH(char *, input, stamp->read) { // an including file's own folder is searched too
        char *folder = bs_path_folder(*input);
        bs_add_once(&folders, folder);
        free(folder);
    }
    BS_EACH(char *, input, stamp->read)
        BS_EACH(char *, folder, folders) {
            const char *name = bs_path_within(*input, *folder);
            if (name && !bs_has_string(&stamp->command->reads, *input))
                bs_add_once(&names, name);
        }
    BS_EACH(char *, name, names)
        BS_EACH(char *, folder, folders) {
            char *path = bs_join_path(*folder, *name);
            if (bs_is_file(path))
                hash = hash_text(hash, path);
            free(path);
        }
    bs_strings_free(&folders);
    bs_strings_free(&names);
    return hash;
}

static bs_buffer spell_stamp(const bs_stamp *stamp) {
    uint64_t hash = hash_text((uint64_t)bs_changed_at(stamp->program), stamp->program);
    BS_EACH(char *, word, stamp->command->words)
        hash = hash_text(hash, *word);
    BS_EACH(char *, input, stamp->read) {
        bs_buffer contents = bs_contents_of(*input, LARGEST_INPUT);
        hash = bs_hash(hash, contents.data, contents.size + bs_is_file(*input));
        bs_buffer_free(&contents);
    }
    if (stamp->command->includes)
        hash = hash_namesakes(hash, stamp);
    bs_buffer text = {0};
    bs_buffer_printf(&text, "%016" PRIx64 "\n", hash);
    BS_EACH(char *, input, stamp->read)
        bs_buffer_printf(&text, "%c%s\n", READ_MARK, *input);
    BS_EACH(char *, output, stamp->written)
        bs_buffer_printf(&text, "%c%s\n", WRITTEN_MARK, *output);
    return text;
}

void bs_reset_stamp(bs_stamp *stamp) {
    bs_stamp_free(stamp);
    BS_EACH(char *, input, stamp->command->reads)
        bs_add_once(&stamp->read, *input);
    BS_EACH(char *, output, stamp->command->writes)
        bs_add_once(&stamp->written, *output);
}

bool bs_is_up_to_date(bs_stamp *stamp) {
    char *path = bs_stamp_path(stamp->command);
    bs_buffer old = bs_contents_of(path, LARGEST_INPUT);
    char *lines = bs_format("%s", bs_buffer_text(&old)), *rest = lines;
    bs_reset_stamp(stamp);
    for (const char *line; (line = bs_next_word(&rest, "\n"));)
        if (*line == READ_MARK || *line == WRITTEN_MARK)
            bs_add_once(*line == READ_MARK ? &stamp->read : &stamp->written, line + 1);
    bs_buffer new = spell_stamp(stamp);
    bool same = strcmp(bs_buffer_text(&old), bs_buffer_text(&new)) == 0;
    BS_EACH(char *, output, stamp->written)
        same = same && bs_is_file(*output);
    bs_buffer_free(&old);
    bs_buffer_free(&new);
    free(lines);
    free(path);
    return same;
}

static bool is_escape(const char *at) {
    return (at[0] == '\\' && at[1] && strchr(" #:*?[", at[1])) || (at[0] == '$' && at[1] == '$');
}

void bs_read_depfile(bs_stamp *stamp) {
    if (!stamp->command->depfile)
        return;
    bs_buffer rule = bs_contents_of(stamp->command->depfile, LARGEST_INPUT), name = {0};
    bs_diagnostics ignored = {0};
    bs_tidy_text("", &rule, &ignored); // a compiler on Windows ends its lines with CR LF
    bs_diagnostics_free(&ignored);
    const char *at = bs_buffer_text(&rule);
    while (*at && !(at[0] == ':' && strchr(" \t\n", at[1])))
        at++;
    for (bool more = *at; more;) {
        at++;
        bool continued = at[0] == '\\' && at[1] == '\n';
        if (continued || strchr(" \t\n", *at)) {
            bs_add_once(&stamp->read, bs_buffer_text(&name));
            bs_buffer_free(&name);
            more = *at && *at != '\n';
            at += continued;
        } else {
            at += is_escape(at);
            bs_buffer_add(&name, at, 1);
        }
    }
    bs_buffer_free(&rule);
}

void bs_write_stamp(const bs_stamp *stamp, int64_t started) {
    bs_files files = {0};
    char *path = bs_stamp_path(stamp->command);
    *bs_files_add(&files, path) = spell_stamp(stamp);
    bool settled = true;
    int64_t now = bs_now();
    BS_EACH(char *, input, stamp->read) {
        int64_t changed = bs_changed_at(*input);
        settled = settled && (changed <= started || changed > now);
    }
    bs_diagnostics ignored = {0}; // without its stamp the command only runs again
    if (settled)
        bs_files_write(&files, &ignored);
    bs_diagnostics_free(&ignored);
    bs_files_free(&files);
    free(path);
}

void bs_stamp_free(bs_stamp *stamp) {
    bs_strings_free(&stamp->read);
    bs_strings_free(&stamp->written);
}
