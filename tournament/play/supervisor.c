#include "tournament/play/supervisor.h"

#include "tournament/base/clock.h"
#include "tournament/bot/log.h"
#include "tournament/bot/process/inherited.h"
#include "tournament/play/referee.h"
#include "tournament/play/worker.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { REFERENCE_TRIES = 3, DISTURBED_TRIES = 20, IDLE_PERIOD_MS = 100 };

/* No two share a cache line, since every worker writes its own on every move. */
typedef struct SharedStatus {
    _Alignas(128) JobStatus status;
} SharedStatus;

typedef struct Supervisor {
    const Supervision *supervision;
    Worker *workers;
    unsigned size;
    struct pollfd *waiting; /* by worker, then the trusted plugins' output */
    int output[2];
    unsigned busy;
    bool out_of_jobs;
    uint64_t games_done;
} Supervisor;

static volatile sig_atomic_t caught;

static void note_signal(int number) {
    caught = number;
}

void stop_signal_catch(void) {
    const struct sigaction action = {.sa_handler = note_signal, .sa_flags = SA_RESTART};
    struct sigaction hang_up;
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    if (sigaction(SIGHUP, NULL, &hang_up) == 0 && hang_up.sa_handler != SIG_IGN) { /* nohup */
        sigaction(SIGHUP, &action, NULL);
    }
}

int stop_signal(void) {
    return caught;
}

int stop_status(void) {
    return caught ? STATUS_SIGNAL + caught : STATUS_OK;
}

static bool play_job(const Worker *worker, Buffer *chunk) {
    const bool played = referee_play_chunk(&worker->job, worker->mode, worker->status, chunk);
    worker->status->gave_up |= !played;
    return played && !(worker->mode.in_process &&
                       watchdog_finds_too_large(getpid(), &worker->mode, worker->status));
}

static bool start(Supervisor *supervisor, Worker *worker, Error *err) {
    worker->reference_tries += worker->mode.tables == 1 && !worker->mode.in_process;
    return worker_start(worker, play_job, supervisor->output[1], err);
}

static bool start_afresh(Supervisor *supervisor, Worker *worker, Error *err) {
    const TeamList teams = lineup_teams(&worker->job.lineup);
    for (size_t i = 0; teams.all[i]; i++) {
        worker->disturbances[i] = team_disturbances(teams.all[i]);
    }
    worker->status->fallback_count = 0;
    worker->mode = job_fastest_mode(&worker->job, worker->status);
    worker->reference_tries = 0;
    worker->retried = false;
    return start(supervisor, worker, err);
}

static bool hand_out_jobs(Supervisor *supervisor, Error *err) {
    const Supervision *supervision = supervisor->supervision;
    for (Worker *worker = supervisor->workers;
         supervisor->busy < supervisor->size && !supervisor->out_of_jobs; worker++) {
        if (worker->pid) {
            continue;
        }
        worker->job = supervision->job;
        supervisor->out_of_jobs = !supervision->next_job(supervision->context, &worker->job);
        if (!supervisor->out_of_jobs) {
            worker->disturbed_tries = 0;
            supervisor->busy++;
            if (!start_afresh(supervisor, worker, err)) {
                return false;
            }
        }
    }
    return true;
}

/* Under an accelerator a bot may be to blame, and the reference way finds out which. Otherwise the
 * worker was killed from outside. */
static NextStep play_again(Supervisor *supervisor, Worker *worker, Error *err) {
    const int status = worker_abandon(worker);
    if (worker->reference_tries == REFERENCE_TRIES) {
        error_set(err, STATUS_UNFINISHED, "a worker ended %d times (%s) on deals %llu to %llu",
                  REFERENCE_TRIES, WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : "exited",
                  (unsigned long long)worker->job.first_deal,
                  (unsigned long long)(worker->job.first_deal + worker->job.deal_count - 1));
        return STOP_ON_ERROR;
    }
    worker->mode = (Mode){.tables = 1};
    worker->job.pace.usual_ns = worker->job.pace.retry_ns;
    worker->retried = true;
    return start(supervisor, worker, err) ? GO_ON : STOP_ON_ERROR;
}

/* Fails if a bot has changed. *disturbed is a team whose files were touched meanwhile, or NULL. */
static bool check_teams(const Worker *worker, const Team **disturbed, Error *err) {
    const TeamList teams = lineup_teams(&worker->job.lineup);
    *disturbed = NULL;
    for (size_t i = 0; teams.all[i]; i++) {
        if (!team_unchanged(teams.all[i], err)) {
            return false;
        }
        if (team_disturbances(teams.all[i]) != worker->disturbances[i]) {
            *disturbed = teams.all[i];
        }
    }
    for (size_t i = 0; !*disturbed && teams.all[i]; i++) {
        if (!team_changes_explained(teams.all[i], err)) {
            return false;
        }
    }
    return true;
}

static NextStep take_result(Supervisor *supervisor, Worker *worker, Error *err) {
    JobResult result = {.wall_ns = now_ns() - worker->started_ns,
                        .retried = worker->retried,
                        .status = worker->status};
    result.chunk = worker_chunk(worker, &result.size);
    worker_end(worker);
    const Team *disturbed = NULL;
    if (!check_teams(worker, &disturbed, err)) {
        return STOP_ON_ERROR;
    }
    if (disturbed && ++worker->disturbed_tries == DISTURBED_TRIES) {
        error_set(err, STATUS_UNFINISHED,
                  "the files of the bot \"%s\" keep being written during the run, so none of its "
                  "games can be trusted: stop what writes them, or enter a copy of the bot",
                  disturbed->name);
        return STOP_ON_ERROR;
    }
    if (disturbed) {
        return start_afresh(supervisor, worker, err) ? GO_ON : STOP_ON_ERROR;
    }
    supervisor->busy--;
    supervisor->out_of_jobs = false;
    supervisor->games_done += 2 * (uint64_t)worker->status->deals_played;
    return supervisor->supervision->job_done(supervisor->supervision->context, &worker->job,
                                             &result, err);
}

static NextStep attend(Supervisor *supervisor, Worker *worker, int64_t now, Error *err) {
    const WorkerNews news = supervisor->waiting[worker - supervisor->workers].revents
                                ? worker_receive(worker)
                                : WORKER_BUSY;
    if (news == WORKER_DONE) {
        return take_result(supervisor, worker, err);
    }
    if (news == WORKER_LOST ||
        (worker->mode.in_process &&
         watchdog_expired(&worker->watchdog, worker->pid, &worker->mode, worker->status, now))) {
        return play_again(supervisor, worker, err);
    }
    return GO_ON;
}

static void drain_output(const Supervisor *supervisor) {
    char bytes[1 << 16];
    const ssize_t got = read(supervisor->output[0], bytes, sizeof bytes);
    const char *folder = supervisor->supervision->job.log_folder;
    if (got > 0 && folder) {
        char *path = path_join(folder, "+trusted.log"); /* no bot's log has such a name */
        log_append(path, bytes, (size_t)got);
        free(path);
    }
}

static void wait_for_news(Supervisor *supervisor) {
    const Supervision *supervision = supervisor->supervision;
    uint64_t games = supervisor->games_done;
    int period = IDLE_PERIOD_MS;
    for (const Worker *worker = supervisor->workers;
         worker < supervisor->workers + supervisor->size; worker++) {
        supervisor->waiting[worker - supervisor->workers] =
            (struct pollfd){worker->pid ? worker->pipe : -1, POLLIN, 0};
        games += worker->pid ? worker->status->heartbeat.games : 0;
        period = worker->pid && worker->mode.in_process ? WATCHDOG_PERIOD_MS : period;
    }
    if (supervision->progress) {
        give_progress(supervision->progress, games);
    }
    supervisor->waiting[supervisor->size] = (struct pollfd){supervisor->output[0], POLLIN, 0};
    poll(supervisor->waiting, supervisor->size + 1, period);
    if (supervisor->waiting[supervisor->size].revents) {
        drain_output(supervisor);
    }
}

static bool supervise_jobs(Supervisor *supervisor, Error *err) {
    const Supervision *supervision = supervisor->supervision;
    NextStep step = GO_ON;
    while (step == GO_ON && !stop_signal() &&
           !(supervision->deadline_ns && now_ns() >= supervision->deadline_ns)) {
        if (!hand_out_jobs(supervisor, err)) {
            return false;
        }
        if (supervisor->busy == 0) {
            break;
        }
        wait_for_news(supervisor);
        const int64_t now = now_ns();
        /* The same signal may have ended a bot, which must not count as its crash. */
        for (unsigned i = 0; i < supervisor->size && step == GO_ON && !stop_signal(); i++) {
            step = supervisor->workers[i].pid
                       ? attend(supervisor, &supervisor->workers[i], now, err)
                       : GO_ON;
        }
    }
    return step != STOP_ON_ERROR;
}

/* Each takes a descriptor, and some must be left for starting the next, and for the results. */
static unsigned workers_that_fit(unsigned wanted) {
    enum { SPARE = 16 };
    static bool warned;
    const unsigned unused = free_descriptors(wanted + SPARE);
    const unsigned fitting = unused > SPARE ? unused - SPARE : 1;
    if (fitting < wanted && !warned) {
        warned = true;
        give_warning("the limit on open files leaves room for %u of the %u workers; raise it "
                     "with `ulimit -n` to use them all",
                     fitting, wanted);
    }
    return fitting;
}

bool supervise(const Supervision *supervision, Error *err) {
    Supervisor supervisor = {.supervision = supervision,
                             .size = workers_that_fit(supervision->workers)};
    const size_t shared_size = supervisor.size * sizeof(SharedStatus);
    SharedStatus *shared =
        mmap(NULL, shared_size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (shared == MAP_FAILED || pipe2(supervisor.output, O_CLOEXEC) != 0) {
        return fail_system(err, "cannot start the workers: %s", strerror(errno));
    }
    fcntl(supervisor.output[0], F_SETFL, O_NONBLOCK);
    supervisor.workers = allocate(supervisor.size, sizeof *supervisor.workers);
    supervisor.waiting = allocate(supervisor.size + 1, sizeof *supervisor.waiting);
    for (unsigned i = 0; i < supervisor.size; i++) {
        supervisor.workers[i] = (Worker){.status = &shared[i].status};
    }

    const bool done = supervise_jobs(&supervisor, err);

    for (unsigned i = 0; i < supervisor.size; i++) {
        worker_end(&supervisor.workers[i]);
        buffer_free(&supervisor.workers[i].inbox);
    }
    drain_output(&supervisor);
    give_progress(NULL, 0);
    free(supervisor.workers);
    free(supervisor.waiting);
    close(supervisor.output[0]);
    close(supervisor.output[1]);
    munmap(shared, shared_size);
    return done;
}
