#include "tournament/seat/paths.h"
#include "tournament/seat/prepare.h"
#include "tournament/seat/prepare/command.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { HASH_SIZE = (FINGERPRINT_SIZE - 1) / 2, MAX_DEPTH = 100 };

typedef struct hasher {
    crypto_generichash_state state;
    const bot_spec *spec;
    const name_list *ignored;
    error *err;
    bool failed;
} hasher;

/* With its final NUL, so that no two lists of texts give the same bytes. */
static void add_text(hasher *hash, const char *text) {
    crypto_generichash_update(&hash->state, (const uint8_t *)text, strlen(text) + 1);
}

static void add_number(hasher *hash, int64_t number) {
    char text[32];
    snprintf(text, sizeof text, "%" PRId64, number);
    add_text(hash, text);
}

/* What is closed to the organiser, or has just gone, is nothing to the bot either. */
static void fail_reading(hasher *hash, const char *path) {
    if (errno == EACCES || errno == ENOENT) {
        add_text(hash, "unreadable");
        return;
    }
    error_set(hash->err, STATUS_BAD_INPUT, "cannot read %s: %s", path, strerror(errno));
    hash->failed = true;
}

static void add_file(hasher *hash, const char *path, off_t size) {
    add_text(hash, "file");
    add_number(hash, size);
    const int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    uint8_t bytes[1 << 16];
    ssize_t got = fd < 0 ? -1 : 0;
    while (fd >= 0 && (got = TEMP_FAILURE_RETRY(read(fd, bytes, sizeof bytes))) > 0) {
        crypto_generichash_update(&hash->state, bytes, (size_t)got);
    }
    if (got < 0) {
        fail_reading(hash, path);
    }
    if (fd >= 0) {
        close(fd);
    }
}

/* A stranger's link out of the folder leads nowhere, and a link to a folder may lead in circles.
 * A relative link says the same wherever the folder lies. */
static void add_link(hasher *hash, const char *path) {
    struct stat status;
    if (!hash->spec->home && stat(path, &status) == 0 && S_ISREG(status.st_mode)) {
        add_file(hash, path, status.st_size);
        return;
    }
    char target[PATH_MAX] = "";
    const bool read = readlink(path, target, sizeof target - 1) > 0;
    add_text(hash, "link");
    add_text(hash, read && target[0] == '/' ? path_last(target) : target);
}

static bool is_ignored(const hasher *hash, const char *path) {
    const char *name = path_last(path);
    return strcmp(name, "__pycache__") == 0 || strcmp(name, ".git") == 0 ||
           (hash->ignored && path_list_covers(hash->ignored, path));
}

static void add_contents(hasher *hash, const char *path, int depth);

static void add_folder(hasher *hash, const char *path, int depth) {
    if (access(path, R_OK) != 0) {
        fail_reading(hash, path);
        return;
    }
    name_list entries = {0};
    if (depth > MAX_DEPTH) {
        error_set(hash->err, STATUS_BAD_INPUT, "folders are nested more than %d deep at %s",
                  MAX_DEPTH, path);
    }
    hash->failed = depth > MAX_DEPTH || !folder_list(path, &entries, hash->err);
    add_text(hash, "folder");
    for (size_t i = 0; i < entries.count && !hash->failed; i++) {
        char *entry = path_join(path, entries.names[i]);
        if (!is_ignored(hash, entry)) {
            add_text(hash, entries.names[i]);
            add_contents(hash, entry, depth + 1);
        }
        free(entry);
    }
    add_text(hash, "");
    name_list_free(&entries);
}

static void add_contents(hasher *hash, const char *path, int depth) {
    struct stat status;
    if (hash->failed) {
        return;
    }
    if (lstat(path, &status) != 0) {
        fail_reading(hash, path);
    } else if (S_ISDIR(status.st_mode)) {
        add_folder(hash, path, depth);
    } else if (S_ISREG(status.st_mode)) {
        add_file(hash, path, status.st_size);
    } else if (S_ISLNK(status.st_mode)) {
        add_link(hash, path);
    } else {
        add_text(hash, "special");
    }
}

static void add_piece(void *context, const char *piece, const char *file) {
    hasher *hash = context;
    add_text(hash, file ? "contents" : "text");
    if (file) {
        add_contents(hash, file, 0);
    } else {
        add_text(hash, piece);
    }
}

/* An interpreter differs from machine to machine, so only its language counts. */
static void add_program(hasher *hash) {
    const bot_spec *spec = hash->spec;
    char *real = realpath(spec->program, NULL);
    if (real && path_list_covers(&spec->files, real)) {
        add_contents(hash, real, 0);
    } else {
        const char *name = path_last(spec->program);
        char *language = text_format("%.*s", (int)strcspn(name, "0123456789"), name);
        add_text(hash, language);
        free(language);
    }
    free(real);
    for (size_t i = 1; i < spec->command.count; i++) {
        add_text(hash, "argument");
        command_each_piece(spec, spec->command.names[i], add_piece, hash);
    }
}

static int by_key(const void *left, const void *right) {
    return strcmp((*(const cJSON *const *)left)->string, (*(const cJSON *const *)right)->string);
}

/* An object's members count in the order of their keys. */
static void add_json(hasher *hash, const cJSON *value) {
    if (!cJSON_IsObject(value) && !cJSON_IsArray(value)) {
        char *text = cJSON_PrintUnformatted(value);
        add_text(hash, text ? text : "");
        free(text);
        return;
    }
    const cJSON **members = allocate((size_t)cJSON_GetArraySize(value), sizeof *members);
    size_t count = 0;
    for (const cJSON *member = value->child; member; member = member->next) {
        members[count++] = member;
    }
    const bool keyed = cJSON_IsObject(value);
    if (keyed) {
        qsort(members, count, sizeof *members, by_key);
    }
    add_text(hash, keyed ? "{" : "[");
    add_number(hash, (int64_t)count);
    for (size_t i = 0; i < count; i++) {
        add_text(hash, keyed ? members[i]->string : "");
        add_json(hash, members[i]);
    }
    free(members);
}

static void add_settings(hasher *hash) {
    const bot_spec *spec = hash->spec;
    const bot_limits *limits = &spec->limits;
    const int64_t numbers[] = {spec->kind,          spec->botzone_version,   limits->move_cpu_ms,
                               limits->game_cpu_ms, limits->move_wall_ms,    limits->start_wall_ms,
                               limits->memory_mb,   (int64_t)spec->env.count};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        add_number(hash, numbers[i]);
    }
    for (size_t i = 0; i < spec->env.count; i++) {
        add_text(hash, spec->env.names[i]);
    }
    add_text(hash, "options");
    if (spec->options && spec->options->child) {
        add_json(hash, spec->options);
    }
}

bool bot_fingerprint(const bot_spec *spec, const name_list *ignored, char hex[FINGERPRINT_SIZE],
                     error *err) {
    if (sodium_init() < 0) {
        return fail_system(err, "libsodium cannot start");
    }
    hasher hash = {.spec = spec, .ignored = ignored, .err = err};
    crypto_generichash_init(&hash.state, NULL, 0, HASH_SIZE);
    add_settings(&hash);
    add_text(&hash, "program");
    add_program(&hash);
    for (size_t i = 0; i < spec->read.count; i++) {
        add_text(&hash, "read");
        add_contents(&hash, spec->read.names[i], 0);
    }
    uint8_t digest[HASH_SIZE];
    crypto_generichash_final(&hash.state, digest, sizeof digest);
    sodium_bin2hex(hex, FINGERPRINT_SIZE, digest, sizeof digest);
    return !hash.failed;
}
