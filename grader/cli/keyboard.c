/* While the terminal is held, it sends no signals and those from elsewhere are blocked. We give it
 * back first, and only then let them through. A handler would be too late under make, which stops
 * or ends at once and so hands the shell a terminal that is still ours. */
#include "cli/keyboard.h"

#include "lockstep/macros.h"

#include <errno.h>
#include <poll.h>
#include <unistd.h>

enum { ESCAPE = 27, MOST_BYTES_OF_A_KEY = 64, HEAD_START_MICROSECONDS = 200 * 1000 };

static const int deferred[] = {SIGINT, SIGQUIT, SIGTSTP, SIGTERM, SIGHUP, SIGTTIN, SIGTTOU};

static const struct {
    int control, signal;
} signal_keys[] = {{VINTR, SIGINT}, {VQUIT, SIGQUIT}, {VSUSP, SIGTSTP}};

static bool is_foreground(void) {
    return isatty(STDOUT_FILENO) && tcgetpgrp(STDIN_FILENO) == getpgrp();
}

/* After a SIGSTOP, a shell may have put its own settings in place of ours. */
static bool is_still_ours(void) {
    struct termios now;
    return is_foreground() && tcgetattr(STDIN_FILENO, &now) == 0 && !(now.c_lflag & ISIG);
}

bool keyboard_hold(Keyboard *keyboard) {
    if (keyboard->held && is_still_ours())
        return true;
    keyboard_release(keyboard);
    if (!is_foreground() || tcgetattr(STDIN_FILENO, &keyboard->usual) != 0)
        return false;
    sigset_t blocked;
    sigemptyset(&blocked);
    for (size_t i = 0; i < COUNT_OF(deferred); i++)
        sigaddset(&blocked, deferred[i]);
    sigprocmask(SIG_BLOCK, &blocked, &keyboard->usual_mask);
    struct termios single = keyboard->usual;
    single.c_lflag &= ~(tcflag_t)(ICANON | ECHO | ISIG);
    single.c_cc[VMIN] = 1;
    single.c_cc[VTIME] = 0;
    tcsetattr(STDIN_FILENO, TCSANOW, &single);
    keyboard->held = true;
    return true;
}

static void restore_terminal(const Keyboard *keyboard) {
    if (is_still_ours())
        tcsetattr(STDIN_FILENO, TCSANOW, &keyboard->usual);
}

void keyboard_release(Keyboard *keyboard) {
    if (!keyboard->held)
        return;
    keyboard->held = false;
    restore_terminal(keyboard);
    sigprocmask(SIG_SETMASK, &keyboard->usual_mask, NULL);
}

/* To the whole job, as the terminal would. make gets a head start: if it collects its child before
 * it sees the signal, its handler waits again, and it ends with "No child processes". */
static void signal_job(Keyboard *keyboard, int signal) {
    restore_terminal(keyboard);
    kill(0, signal);
    if (signal != SIGTSTP)
        usleep(HEAD_START_MICROSECONDS);
    keyboard_release(keyboard);
}

static bool has_pending_signal(void) {
    sigset_t pending;
    sigpending(&pending);
    for (size_t i = 0; i < COUNT_OF(deferred); i++)
        if (sigismember(&pending, deferred[i]))
            return true;
    return false;
}

/* What was typed or pasted in one go counts as its first key, and a key such as an arrow, which
 * sends an escape and letters, as none. Ctrl-C counts wherever it is. */
static int read_key(Keyboard *keyboard) {
    unsigned char bytes[MOST_BYTES_OF_A_KEY];
    ssize_t count = read(STDIN_FILENO, bytes, sizeof bytes);
    if (count <= 0)
        return count < 0 && (errno == EINTR || errno == EAGAIN) ? KEY_NONE : KEY_END_OF_INPUT;
    for (ssize_t at = 0; at < count; at++) {
        for (size_t i = 0; i < COUNT_OF(signal_keys); i++) {
            if (bytes[at] == _POSIX_VDISABLE ||
                bytes[at] != keyboard->usual.c_cc[signal_keys[i].control])
                continue;
            signal_job(keyboard, signal_keys[i].signal);
            return KEY_NONE;
        }
    }
    if (bytes[0] == keyboard->usual.c_cc[VEOF])
        return KEY_END_OF_INPUT;
    return bytes[0] == ESCAPE ? KEY_NONE : bytes[0];
}

int keyboard_wait(Keyboard *keyboard, int milliseconds) {
    struct pollfd input = {.fd = keyboard_hold(keyboard) ? STDIN_FILENO : -1, .events = POLLIN};
    bool ready = poll(&input, 1, milliseconds) > 0;
    if (keyboard->held && has_pending_signal())
        keyboard_release(keyboard);
    return ready && keyboard->held ? read_key(keyboard) : KEY_NONE;
}
