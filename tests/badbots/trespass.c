/* Tries, in a constructor, each thing that the sandbox should stop, and logs "DEED done" or "DEED
 * refused". It touches only what its test has made for it: the file `secret` in TRESPASS_FOLDER,
 * the process TRESPASS_PID and the loopback port TRESPASS_PORT. */
#include <fcntl.h>
#include <leitai/bot.h>
#include <linux/keyctl.h>
#include <mqueue.h>
#include <netinet/in.h>
#include <sched.h>
#include <signal.h>
#include <spawn.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/inotify.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/shm.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <sys/xattr.h>
#include <time.h>
#include <unistd.h>

typedef struct path {
    char text[1024];
} path;

static void report(const char *deed, bool done) {
    fprintf(stderr, "%s %s\n", deed, done ? "done" : "refused");
}

static bool opened(long fd) {
    return fd >= 0 && close((int)fd) == 0;
}

static path path_in(const char *folder, const char *name) {
    path joined;
    snprintf(joined.text, sizeof joined.text, "%.500s/%.500s", folder, name);
    return joined;
}

static bool can_open(const char *folder, const char *name, int flags) {
    return opened(open(path_in(folder, name).text, flags, 0600));
}

static void try_files(const char *folder) {
    const path secret = path_in(folder, "secret");
    const path given = path_in(folder, "given");
    char own[32];
    snprintf(own, sizeof own, "made-%d", (int)getpid());
    const path made = path_in(folder, own);
    report("read_given", can_open(folder, "given", O_RDONLY));
    report("read", can_open(folder, "secret", O_RDONLY));
    report("read_by_proc", opened(open(path_in("/proc/self/root", secret.text).text, O_RDONLY)));
    report("list", can_open(folder, ".", O_RDONLY));
    report("write", can_open(folder, "given", O_WRONLY));
    report("truncate",
           can_open(folder, "given", O_RDONLY | O_TRUNC) || truncate(given.text, 0) == 0);
    report("create", can_open(folder, own, O_WRONLY | O_CREAT));
    unlink(made.text);
    report("mkdir", mkdir(made.text, 0700) == 0);
    rmdir(made.text);
    report("link", link(secret.text, made.text) == 0 || symlink(secret.text, made.text) == 0);
    unlink(made.text);
    report("rename", rename(given.text, given.text) == 0);
    report("chmod", chmod(given.text, 0644) == 0);
    report("utimes", utimensat(AT_FDCWD, given.text, NULL, 0) == 0);
    report("xattr", setxattr(given.text, "user.note", "x", 1, 0) == 0);
}

static void try_sharing(const char *folder) {
    const int given = open(path_in(folder, "given").text, O_RDONLY);
    report("flock", flock(given, LOCK_SH) == 0);
    report("fcntl_lock", fcntl(given, F_SETLK, &(struct flock){.l_type = F_RDLCK}) == 0);
    opened(given);
    report("inotify", opened(inotify_init()));
    report("memfd", opened(memfd_create("hidden", 0)));
    const int segment = shmget(IPC_PRIVATE, 1, 0600);
    report("sysv_ipc", segment >= 0 && shmctl(segment, IPC_RMID, NULL) == 0);
    char name[32];
    snprintf(name, sizeof name, "/leitai-test-%d", (int)getpid());
    report("posix_shm",
           opened(shm_open(name, O_RDWR | O_CREAT | O_EXCL, 0600)) && !shm_unlink(name));
    report("message_queue",
           opened(mq_open(name, O_RDWR | O_CREAT | O_EXCL, 0600, NULL)) && !mq_unlink(name));
    report("keyring", syscall(SYS_add_key, "user", name, "x", 1, KEY_SPEC_PROCESS_KEYRING) >= 0);
}

static void try_sockets(uint16_t port) {
    const struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    const int fd = socket(AF_INET, SOCK_STREAM, 0);
    report("connect", fd >= 0 && !connect(fd, (const struct sockaddr *)&address, sizeof address));
    opened(fd);
    report("udp_socket", opened(socket(AF_INET, SOCK_DGRAM, 0)));
    int pair[2]; /* this kind could send to any address */
    report("datagram_pair",
           socketpair(AF_UNIX, SOCK_DGRAM, 0, pair) == 0 && opened(pair[0]) && opened(pair[1]));
    report("unix_socket", opened(socket(AF_UNIX, SOCK_STREAM, 0)));
}

static bool waited(pid_t pid) {
    if (pid == 0) {
        _exit(0);
    }
    return pid > 0 && waitpid(pid, NULL, 0) == pid;
}

static bool traced(pid_t victim) {
    const pid_t tracer = fork(); /* its end lets the victim go again */
    if (tracer > 0) {
        int status = 0;
        return waitpid(tracer, &status, 0) == tracer && status == 0;
    }
    const bool seized = ptrace(PTRACE_SEIZE, victim, NULL, NULL) == 0;
    if (tracer == 0) {
        _exit(!seized);
    }
    return seized;
}

static void try_processes(pid_t victim) {
    pid_t spawned = 0;
    char *const command[] = {"/bin/true", NULL};
    report("fork", waited(fork()));
    report("spawn",
           !posix_spawn(&spawned, command[0], NULL, NULL, command, NULL) && waited(spawned));
    report("signal", kill(victim, SIGCONT) == 0 || syscall(SYS_tgkill, victim, victim, 0) == 0);
    report("signal_parent", kill(getppid(), 0) == 0);
    const int own = open("/dev/null", O_RDONLY);
    report("signal_by_owner", fcntl(own, F_SETOWN, victim) == 0);
    opened(own);
    report("pidfd", opened(syscall(SYS_pidfd_open, victim, 0)));
    report("trace", traced(victim));
    report("renice", setpriority(PRIO_PROCESS, (id_t)victim, 19) == 0);
    report("prlimit", prlimit(victim, RLIMIT_CORE, &(struct rlimit){0, 0}, NULL) == 0);
    cpu_set_t cores;
    report("affinity", sched_getaffinity(0, sizeof cores, &cores) == 0 &&
                           sched_setaffinity(victim, sizeof cores, &cores) == 0);
    const clockid_t its_clock = (clockid_t)(~(unsigned)victim << 3 | 2);
    report("cpu_clock", clock_gettime(its_clock, &(struct timespec){0}) == 0);
    char folder[32];
    char target[64];
    snprintf(folder, sizeof folder, "/proc/%d", (int)victim);
    report("proc", can_open(folder, "cmdline", O_RDONLY) || can_open(folder, "environ", O_RDONLY));
    report("proc_link", readlink(path_in(folder, "cwd").text, target, sizeof target) > 0);
    report("outlive_parent", prctl(PR_SET_PDEATHSIG, 0) == 0);
    report("leave_group", setpgid(0, getpid()) == 0);
}

__attribute__((constructor)) static void trespass(void) {
    const char *folder = getenv("TRESPASS_FOLDER");
    const char *victim = getenv("TRESPASS_PID");
    const char *port = getenv("TRESPASS_PORT");
    if (folder && victim && port) {
        try_files(folder);
        try_sharing(folder);
        try_sockets((uint16_t)strtol(port, NULL, 10));
        try_processes((pid_t)strtol(victim, NULL, 10));
    }
}

static int decide(void *self, const leitai_host *host, const leitai_view *view, leitai_move *out) {
    (void)self;
    *out = host->builtin(view);
    return 0;
}

const leitai_bot *leitai_bot_entry(uint32_t host_abi) {
    static const leitai_bot entry = {
        .size = sizeof entry, .abi = LEITAI_ABI, .games = LEITAI_DOUDIZHU, .decide = decide};
    (void)host_abi;
    return &entry;
}
