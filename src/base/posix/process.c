#include "base/process.h"

#include "base/file.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/prctl.h>
#endif

enum { COULD_NOT_START = 127, SIGNALLED = 128 };

char *bs_find_program(const char *name) {
    const char *search = getenv("PATH");
    char *folders = bs_format("%s", search ? search : ""), *rest = folders, *path = NULL;
    for (const char *folder; !path && (folder = bs_next_word(&rest, ":"));) {
        path = bs_format("%s/%s", folder, name);
        if (!bs_is_file(path) || access(path, X_OK) != 0) {
            free(path);
            path = NULL;
        }
    }
    free(folders);
    return path;
}

// `output` is a descriptor for what it prints, or -1.
static pid_t start(const bs_strings *words, const char *folder, int output) {
    char **arguments = bs_alloc(words->count + 1, sizeof(char *));
    memcpy(arguments, words->at, words->count * sizeof(char *));
    pid_t child = fork();
    if (child == 0) {
#ifdef __linux__
        prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
        if (output >= 0) {
            dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
            dup2(output, STDOUT_FILENO);
            dup2(output, STDERR_FILENO);
        }
        if (chdir(folder) == 0)
            execv(words->at[0], arguments);
        _exit(COULD_NOT_START);
    }
    free(arguments);
    return child;
}

int bs_start_program(const bs_strings *words, const char *folder, bool silenced) {
    fflush(NULL);
    int output = silenced ? open("/dev/null", O_WRONLY | O_CLOEXEC) : -1;
    pid_t child = start(words, folder, output);
    if (output >= 0)
        close(output);
    return child;
}

int bs_await_program(int process) {
    int status = 0;
    if (process <= 0 || waitpid(process, &status, 0) != process)
        return COULD_NOT_START;
    return WIFEXITED(status) ? WEXITSTATUS(status) : SIGNALLED + WTERMSIG(status);
}

void bs_stop_program(int process) {
    if (process > 0)
        kill(process, SIGTERM);
    bs_await_program(process);
}

int bs_run_program(const bs_strings *words, bs_buffer *printed) {
    int ends[2];
    if (pipe(ends) != 0) {
        bs_buffer_printf(printed, "%s\n", strerror(errno));
        return COULD_NOT_START;
    }
    // A program that another thread starts before this inherits the pipe, which only delays its end.
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    pid_t child = start(words, ".", ends[1]);
    close(ends[1]);
    char block[4096];
    for (ssize_t got; (got = read(ends[0], block, sizeof block)) > 0;)
        bs_buffer_add(printed, block, (size_t)got);
    close(ends[0]);
    return bs_await_program(child);
}
