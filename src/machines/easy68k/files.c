// The file tasks, confined to the program's folder.
#include "base/file.h"
#include "base/folder.h"
#include "base/text.h"
#include "machines/easy68k/state.h"

#include <stdio.h>

enum { FINE, AT_END, FAILED };
enum { MOST_FILES = 1024, MOST_BYTES = 256 << 20, LARGEST_FILE = 64 << 20, LOOKUP_EFFORT = 200000 };

static void read_from_host(easy_machine *easy, easy_file *file, const char *path) {
    bs_diagnostics attempt = {0};
    file->path = bs_format("%s", path);
    file->exists = bs_is_file(path) && bs_read_file(path, LARGEST_FILE, &file->contents, &attempt);
    if (attempt.error)
        bs_warn_once(&easy->machine, "%.*s", (int)strlen(attempt.error) - 1, attempt.error);
    bs_diagnostics_free(&attempt);
}

// Its number from 1, or 0.
static size_t remember(easy_machine *easy, const char *path) {
    easy_files *files = &easy->files;
    size_t index = 0;
    while (index < files->known.count && !bs_equal_ignoring_case(files->known.at[index].path, path))
        index++;
    if (index < files->used)
        return index + 1;
    if (files->used == MOST_FILES || files->bytes > MOST_BYTES) {
        bs_warn_once(&easy->machine, "it uses more than %d files, or %d MB of them", MOST_FILES,
                     MOST_BYTES >> 20);
        return 0;
    }
    if (index == files->known.count)
        read_from_host(easy, BS_APPEND(files->known), path);
    easy_file file = files->known.at[index];
    files->known.at[index] = files->known.at[files->used];
    files->known.at[files->used] = file;
    files->bytes += file.contents.size;
    files->used++;
    return files->used;
}

static void keep_original(easy_file *file) {
    if (file->has_original)
        return;
    file->has_original = true;
    file->existed = file->exists;
    bs_buffer_add(&file->original, file->contents.data, file->contents.size);
}

static void restore_original(easy_file *file) {
    if (!file->has_original)
        return;
    bs_buffer_free(&file->contents);
    *file = (easy_file){.path = file->path, .contents = file->original, .exists = file->existed};
}

static void transfer_file(easy_files *files, size_t index, bs_snapshot *snapshot) {
    if (index == files->known.count)
        BS_APPEND(files->known)->path = bs_format("%s", "");
    easy_file *file = &files->known.at[index];
    bs_buffer path = {0};
    bs_buffer_printf(&path, "%s", file->path);
    bs_transfer_buffer(snapshot, &path);
    free(file->path);
    file->path = (char *)path.data;
    BS_TRANSFER_MEMBERS(snapshot, file, exists, changed);
    BS_TRANSFER_MEMBERS(snapshot, file, has_original, existed);
    bs_transfer_buffer(snapshot, &file->contents);
    bs_transfer_buffer(snapshot, &file->original);
}

void bs_easy_transfer_files(easy_files *files, bs_snapshot *snapshot) {
    BS_TRANSFER_MEMBERS(snapshot, files, used, handles);
    for (size_t i = 0; i < files->used; i++)
        transfer_file(files, i, snapshot);
    for (size_t i = files->used; i < files->known.count; i++)
        restore_original(&files->known.at[i]);
}

size_t bs_easy_file(easy_machine *easy, const char *name) {
    char *path = *name ? bs_resolve_inside(easy->folder, name) : NULL;
    if (path && easy->machine.may_read && !easy->machine.may_read(easy->machine.may_read_context, path)) {
        free(path);
        path = NULL;
    }
    size_t number = path ? remember(easy, path) : 0;
    if (!path)
        bs_warn_once(&easy->machine, "\"%s\" is not a file inside the program's folder, so it cannot be used",
                     name);
    easy->canvas.effort += LOOKUP_EFFORT;
    free(path);
    return number;
}

static bool save(easy_machine *easy, easy_file *file) {
    bs_diagnostics attempt = {0};
    bool wanted = file->changed && !easy->machine.read_only;
    file->changed = false;
    if (!wanted)
        return true;
    easy->canvas.effort += LOOKUP_EFFORT + 8 * file->contents.size;
    bool saved = bs_files_write(&(bs_files){&(bs_file){file->path, file->contents}, 1, 1}, &attempt);
    if (!saved)
        bs_warn_once(&easy->machine, "%s cannot be written", file->path);
    bs_diagnostics_free(&attempt);
    return saved;
}

void bs_easy_save_files(easy_machine *easy) {
    BS_EACH(easy_file, file, easy->files.known)
        save(easy, file);
}

void bs_easy_free_files(easy_files *files) {
    BS_EACH(easy_file, file, files->known) {
        free(file->path);
        bs_buffer_free(&file->contents);
        bs_buffer_free(&file->original);
    }
    free(files->known.at);
    free(files->chosen);
}

static easy_file *named(easy_machine *easy) {
    char *name = bs_easy_text(easy, 1, EASY_LONGEST_NAME);
    size_t number = bs_easy_file(easy, name);
    free(name);
    return number ? &easy->files.known.at[number - 1] : NULL;
}

static void empty(easy_files *files, easy_file *file, bool exists) {
    keep_original(file);
    files->bytes -= file->contents.size;
    bs_buffer_free(&file->contents);
    file->exists = exists;
    file->changed = exists;
}

static int open_file(easy_machine *easy, bool afresh) {
    easy_files *files = &easy->files;
    easy_file *file = named(easy);
    uint32_t handle = 0;
    while (handle < EASY_HANDLES && files->handles[handle].file)
        handle++;
    easy->cpu->r[1] = UINT32_MAX;
    if (!file || handle == EASY_HANDLES)
        return FAILED;
    if (afresh) {
        empty(files, file, true);
        easy->machine.has_saved = true;
        file->exists = save(easy, file);
    }
    if (!file->exists)
        return FAILED;
    files->handles[handle].file = (size_t)(file - files->known.at) + 1;
    files->handles[handle].position = 0;
    easy->cpu->r[1] = handle;
    return FINE;
}

static int delete_file(easy_machine *easy) {
    easy_file *file = named(easy);
    if (!file || !file->exists || (!easy->machine.read_only && remove(file->path) != 0))
        return FAILED;
    empty(&easy->files, file, false);
    easy->machine.has_saved = true;
    return FINE;
}

static int transfer(easy_machine *easy, easy_file *file, uint32_t *position, bool writing) {
    uint32_t *d = easy->cpu->r, address = d[M68_A0 + 1] & M68_ADDRESS_MASK;
    size_t size = file->contents.size, count = d[2], end = (size_t)*position + count;
    if (address + count > M68_MEMORY || (writing && (end > LARGEST_FILE || easy->files.bytes > MOST_BYTES)))
        return FAILED;
    if (writing) {
        keep_original(file);
        easy->files.bytes += BS_MAX(end, size) - size;
        bs_buffer_extend(&file->contents, BS_MAX(end, size) - size);
        memcpy(file->contents.data + *position, easy->cpu->memory + address, count);
        file->changed = true;
        easy->machine.has_saved = true;
    } else if (*position >= size) {
        return count ? AT_END : FINE;
    } else {
        count = BS_MIN(count, size - *position);
        memcpy(easy->cpu->memory + address, file->contents.data + *position, count);
    }
    bs_note_access(&easy->machine, address, (int)count, !writing);
    d[2] = (uint32_t)count;
    *position += d[2];
    easy->canvas.effort += count + (BS_MAX(end, size) - size) * writing;
    return FINE;
}

static int use_handle(easy_machine *easy, int task, uint32_t handle) {
    easy_files *files = &easy->files;
    if (handle >= EASY_HANDLES || !files->handles[handle].file)
        return FAILED;
    easy_file *file = &files->known.at[files->handles[handle].file - 1];
    uint32_t *position = &files->handles[handle].position, wanted = easy->cpu->r[2];
    if (task == 55) {
        *position = wanted > INT32_MAX ? *position : wanted;
        return wanted > INT32_MAX ? FAILED : FINE;
    }
    if (task != 56)
        return transfer(easy, file, position, task == 54);
    files->handles[handle].file = 0;
    return save(easy, file) ? FINE : FAILED;
}

static int answer_dialog(easy_machine *easy) {
    const char *chosen = easy->files.chosen;
    for (uint32_t i = 0; chosen && i <= BS_MIN(strlen(chosen), EASY_LONGEST_NAME); i++)
        bs_m68_poke(easy->cpu, easy->cpu->r[M68_A0 + 3] + i, i < EASY_LONGEST_NAME ? (uint8_t)chosen[i] : 0,
                    1);
    if (!chosen)
        bs_warn_once(&easy->machine,
                     "it opens a file dialog, which was cancelled. Answer it with --choose NAME");
    easy->cpu->r[1] = chosen != NULL;
    return FINE;
}

bool bs_easy_file_task(easy_machine *easy, int task) {
    int result = FINE;
    if (task < 50 || task > 59)
        return false;
    if (task == 50) {
        for (uint32_t handle = 0; handle < EASY_HANDLES; handle++)
            use_handle(easy, 56, handle);
    } else if (task <= 52) {
        result = open_file(easy, task == 52);
    } else if (task <= 56) {
        result = use_handle(easy, task, easy->cpu->r[1]);
    } else if (task <= 58) {
        result = task == 57 ? delete_file(easy) : answer_dialog(easy);
    } else {
        const easy_file *file = named(easy);
        result = file && file->exists ? FINE : FAILED;
    }
    bs_easy_result(easy, 0, (uint32_t)result, 2);
    return true;
}
