#include "tournament/run/job.h"

#include "tournament/results/chunk_builder.h"
#include "tournament/util/numbers.h"

/* A watchdog that looks every few milliseconds cannot hold a bot to less. */
enum { SHORTEST_WATCHED_MS = 100 };

static int64_t tighter(int64_t limit, int64_t other) {
    return limit && (!other || limit < other) ? limit : other;
}

static void tighten(bot_limits *limits, const bot_limits *other) {
    limits->move_cpu_ms = tighter(limits->move_cpu_ms, other->move_cpu_ms);
    limits->game_cpu_ms = tighter(limits->game_cpu_ms, other->game_cpu_ms);
    limits->move_wall_ms = tighter(limits->move_wall_ms, other->move_wall_ms);
    limits->start_wall_ms = tighter(limits->start_wall_ms, other->start_wall_ms);
    limits->memory_mb = tighter(limits->memory_mb, other->memory_mb);
}

pace job_fastest_pace(const job *task, const venue *place) {
    pace speed = {.tables = 1};
    bool hosted = false;
    for (size_t i = 0; i < 2 * MAX_POSITIONS; i++) {
        const bot_spec *member = (i % 2 ? task->a : task->b)->member[i / 2];
        if (member && runs_in_process(member)) {
            speed.in_process = true;
            tighten(&speed.watched, &member->limits);
        } else if (member) {
            hosted = true;
        }
    }
    const bot_limits *limits = &speed.watched;
    const int64_t shortest =
        tighter(limits->game_cpu_ms, tighter(limits->move_cpu_ms, limits->move_wall_ms));
    const bool watchable = !shortest || shortest >= SHORTEST_WATCHED_MS;

    /* Once any bot is in another process, batching saves more than trust does. */
    if ((hosted || !watchable) && task->a->many_tables && task->b->many_tables &&
        !place->one_table) {
        return (pace){.tables = (uint32_t)lesser_of(MAX_TABLES, task->deal_count)};
    }
    speed.in_process &= watchable;
    return speed;
}

typedef struct leg_in_play {
    chunk_builder *chunk;
    unsigned leg;
} leg_in_play;

static void gather(void *context, const game_log *log) {
    const leg_in_play *now = context;
    chunk_builder_add(now->chunk, now->leg, log);
}

bool job_play(const job *task, const venue *place, pace speed, pulse *signs, buffer *chunk) {
    chunk_builder builder;
    chunk_builder_init(&builder, task->first_deal, task->deal_count);
    leg_in_play now = {&builder, 0};
    sitting plan = {.game = place->game,
                    .rules = place->rules,
                    .deals = &place->deals,
                    .first_deal = task->first_deal,
                    .deal_count = task->deal_count,
                    .forfeit = place->forfeit,
                    .log_folder = place->log_folder,
                    .tables = speed.tables,
                    .in_process = speed.in_process,
                    .pulse = signs,
                    .finished = gather,
                    .context = &now};
    bool played = true;
    for (; played && now.leg < 2; now.leg++) {
        for (size_t seat = 0; seat < MAX_SEATS; seat++) {
            for (size_t position = 0; position < MAX_POSITIONS; position++) {
                plan.bots[now.leg][seat][position] = task->a->member[position];
                plan.bots[!now.leg][seat][position] = task->b->member[position];
            }
        }
        played = referee_play(&plan);
    }
    if (played) {
        chunk_builder_encode(&builder, place->record_all, place->highlights, chunk);
    }
    chunk_builder_free(&builder);
    return played;
}
