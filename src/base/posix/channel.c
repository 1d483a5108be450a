#include "base/channel.h"

#include <errno.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <signal.h>
#include <sys/socket.h>
#include <unistd.h>

bs_channel bs_standard_channel(void) {
    return (bs_channel){.in = STDIN_FILENO, .out = STDOUT_FILENO};
}

static bool is_ready(int descriptor, double seconds) {
    return poll(&(struct pollfd){.fd = descriptor, .events = POLLIN}, 1, (int)(seconds * 1000)) > 0;
}

bool bs_listen(int *port, bs_channel *listener, bs_diagnostics *diagnostics) {
    struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons((uint16_t)*port), .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof address;
    int made = socket(AF_INET, SOCK_STREAM, 0);
    if (made < 0 || setsockopt(made, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) != 0 ||
        bind(made, (struct sockaddr *)&address, size) != 0 || listen(made, 1) != 0 ||
        getsockname(made, (struct sockaddr *)&address, &size) != 0) {
        bs_report(diagnostics, BS_BAD_INPUT, "cannot listen on port %d: %s. Name another, or 0 for any.",
                  *port, strerror(errno));
        if (made >= 0)
            close(made);
        return false;
    }
    *port = ntohs(address.sin_port);
    *listener = (bs_channel){.in = made, .out = made};
    return true;
}

bool bs_accept(bs_channel listener, double seconds, bs_channel *accepted) {
    int made = is_ready(listener.in, seconds) ? accept(listener.in, NULL, NULL) : -1;
    if (made < 0)
        return false;
    setsockopt(made, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int)); // each answer is short, and awaited
    *accepted = (bs_channel){.in = made, .out = made};
    return true;
}

void bs_close_channel(bs_channel channel) {
    close(channel.in);
}

int bs_receive(bs_channel channel, void *bytes, int most, double seconds) {
    if (!is_ready(channel.in, seconds))
        return 0;
    ssize_t count = read(channel.in, bytes, (size_t)most);
    return count > 0 ? (int)count : count < 0 && (errno == EINTR || errno == EAGAIN) ? 0 : -1;
}

bool bs_send(bs_channel channel, const void *bytes, size_t size) {
    for (size_t sent = 0; sent < size;) {
        ssize_t count = write(channel.out, (const char *)bytes + sent, size - sent);
        if (count < 0 && errno == EAGAIN)
            poll(&(struct pollfd){.fd = channel.out, .events = POLLOUT}, 1, -1);
        else if (count < 0 && errno != EINTR)
            return false;
        sent += count > 0 ? (size_t)count : 0;
    }
    return true;
}

static volatile sig_atomic_t interrupted; // a signal's handler has nowhere else to note it

static void note_interrupt(int number) {
    (void)number;
    interrupted = true;
}

void bs_catch_signals(void) {
    sigaction(SIGINT, &(struct sigaction){.sa_handler = note_interrupt, .sa_flags = SA_RESTART}, NULL);
    signal(SIGPIPE, SIG_IGN);
}

bool bs_take_interrupt(void) {
    bool was = interrupted;
    if (was)
        interrupted = false;
    return was;
}
