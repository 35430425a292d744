/* The cache's entries, locks and bound. The file "lock" has a byte to lock for each key, and holds
 * the number of bytes stored since the cache was last measured. */
#include "toolchain/cache.h"

#include "base/file.h"
#include "base/words.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

/* It is measured each time that this share of its bound has been stored. */
enum { SLACK_SHARE = 16 };
enum { PIECE_BYTES = 1 << 15 };
enum { BLOCK_BYTES = 4096, DAY_SECONDS = 24 * 60 * 60, MOST_MEGABYTES = 1 << 30 };

static const char *read_bound(Arena *arena, Toolchain *toolchain) {
    const char *given = getenv("LOCKSTEP_CACHE_MB");
    unsigned long megabytes = CACHE_DEFAULT_MEGABYTES;
    if (given != NULL && *given != '\0') {
        char *end = NULL;
        megabytes = strtoul(given, &end, 10);
        if (*end != '\0' || megabytes == 0 || megabytes > MOST_MEGABYTES)
            return arena_printf(arena, "LOCKSTEP_CACHE_MB is %s, not a number of megabytes", given);
    }
    toolchain->cache_bytes = (uint64_t)megabytes << 20;
    return NULL;
}

const char *cache_open(Arena *arena, const char *parent, bool passable, Toolchain *toolchain) {
    mode_t mode = passable ? 0711 : 0700;
    const char *above = folder_make(parent) ? path_absolute(arena, parent) : NULL;
    const char *folder = above == NULL ? NULL
                                       : arena_printf(arena, "%s/user-%u%s", above, geteuid(),
                                                      passable ? "-passable" : "");
    struct stat status;
    if (folder == NULL || (mkdir(folder, mode) != 0 && errno != EEXIST) ||
        lstat(folder, &status) != 0)
        return arena_printf(arena, "cannot make the cache folder %s: %s", parent, strerror(errno));
    /* Some file systems, such as a Windows drive's, give every file one owner and mode. */
    struct stat outer;
    bool owned =
        status.st_uid == geteuid() || (stat(above, &outer) == 0 && outer.st_uid == status.st_uid);
    if (!S_ISDIR(status.st_mode) || !owned)
        return arena_printf(arena, "the cache folder %s is not your own; set LOCKSTEP_CACHE",
                            folder);
    if ((status.st_mode & 0777) != mode)
        chmod(folder, mode);
    toolchain->cache = folder;
    return read_bound(arena, toolchain);
}

const char *cache_path(Arena *arena, const Toolchain *toolchain, const Digest *key,
                       const char *ending) {
    return arena_printf(arena, "%s/%s.%s", toolchain->cache, key->hex, ending);
}

static Hash start_seal(const char *path) {
    Hash hash = hash_start();
    hash_add_string(&hash, path_name(path));
    return hash;
}

static Digest seal_of(const char *path, const void *bytes, size_t size) {
    Hash hash = start_seal(path);
    hash_add(&hash, bytes, size);
    return hash_finish(&hash);
}

void cache_touch(const char *path) {
    utimensat(AT_FDCWD, path, NULL, 0);
}

char *cache_load(Arena *arena, const char *path, size_t *size) {
    cache_touch(path);
    size_t length = 0;
    char *bytes = file_read(arena, path, CACHE_LARGEST_ENTRY + HASH_BYTES, &length);
    if (bytes == NULL || length < HASH_BYTES)
        return NULL;
    length -= HASH_BYTES;
    const Digest seal = seal_of(path, bytes, length);
    if (memcmp(seal.bytes, bytes + length, HASH_BYTES) != 0)
        return NULL;
    bytes[length] = '\0';
    if (size != NULL)
        *size = length;
    return bytes;
}

/* A piece at a time, since fresh memory for a large entry costs more than its digest does. */
static bool is_sealed(const char *path, int file, size_t size) {
    char piece[PIECE_BYTES];
    Hash hash = start_seal(path);
    for (size_t left = size - HASH_BYTES; left > 0;) {
        ssize_t got =
            TEMP_FAILURE_RETRY(read(file, piece, left < sizeof piece ? left : sizeof piece));
        if (got <= 0)
            return false;
        hash_add(&hash, piece, (size_t)got);
        left -= (size_t)got;
    }
    return TEMP_FAILURE_RETRY(read(file, piece, sizeof piece)) == HASH_BYTES &&
           memcmp(hash_finish(&hash).bytes, piece, HASH_BYTES) == 0;
}

bool cache_holds(const char *path) {
    cache_touch(path);
    int file = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (file < 0)
        return false;
    struct stat status;
    bool whole = fstat(file, &status) == 0 && S_ISREG(status.st_mode) &&
                 status.st_size >= HASH_BYTES && is_sealed(path, file, (size_t)status.st_size);
    close(file);
    return whole;
}

/* Entries are written atomically, so where the file system has no locks the only cost is work done
 * twice. */
static int lock_byte(const Toolchain *toolchain, off_t offset) {
    Arena arena = {0};
    int lock =
        open(path_join(&arena, toolchain->cache, "lock"), O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    arena_free(&arena);
    struct flock range = {.l_type = F_WRLCK, .l_whence = SEEK_SET, .l_start = offset, .l_len = 1};
    if (lock >= 0)
        TEMP_FAILURE_RETRY(fcntl(lock, F_OFD_SETLKW, &range));
    return lock;
}

int cache_lock(const Toolchain *toolchain, const Digest *key) {
    uint32_t offset = 0;
    memcpy(&offset, key->bytes, sizeof offset);
    return lock_byte(toolchain, BLOCK_BYTES + (off_t)(offset / 4));
}

void cache_unlock(int lock) {
    if (lock >= 0)
        close(lock);
}

typedef struct Entry {
    const char *path;
    time_t used;
    uint64_t bytes;
} Entry;

static uint64_t bytes_on_disk(uint64_t size) {
    return (size / BLOCK_BYTES + 1) * BLOCK_BYTES;
}

static bool is_ours(const char *name) {
    const size_t digits = (size_t)2 * HASH_BYTES;
    return strspn(name, "0123456789abcdef") == digits && name[digits] == '.';
}

static int compare_use(const void *a, const void *b) {
    time_t first = ((const Entry *)a)->used;
    time_t second = ((const Entry *)b)->used;
    return (first > second) - (first < second);
}

static bool is_idle(const char *path, time_t seconds) {
    struct stat status;
    return lstat(path, &status) == 0 && llabs((long long)(time(NULL) - status.st_mtime)) >= seconds;
}

/* A file that a killed writer left half made counts as an entry. */
static void trim(const char *folder, uint64_t room) {
    Arena arena = {0};
    Entry *entries = NULL;
    size_t count = 0;
    uint64_t total = 0;
    for (char **name = folder_list(&arena, folder); name != NULL && *name != NULL; name++) {
        const char *path = path_join(&arena, folder, *name);
        struct stat status;
        if ((!is_ours(*name) && (*name)[0] != '.') || lstat(path, &status) != 0)
            continue;
        const Entry entry = {path, status.st_mtime, bytes_on_disk((uint64_t)status.st_size)};
        *ARENA_PUSH(&arena, entries, count) = entry;
        total += entry.bytes;
    }
    if (count > 0)
        qsort(entries, count, sizeof *entries, compare_use);
    for (size_t i = 0; i < count && total > room; i++)
        if (is_idle(entries[i].path, CACHE_GRACE_SECONDS) && unlink(entries[i].path) == 0)
            total -= entries[i].bytes;
    arena_free(&arena);
}

/* Release 1 kept its entries in the folder above, open to all and without a bound. */
static void remove_unsealed_entries(const Toolchain *toolchain) {
    Arena arena = {0};
    const char *folder = path_folder(&arena, toolchain->cache);
    for (char **name = folder_list(&arena, folder); name != NULL && *name != NULL; name++) {
        const char *path = path_join(&arena, folder, *name);
        if (is_ours(*name) &&
            words_contain(WORD_LIST(".o", ".note", ".inputs", ".program"), strchr(*name, '.')) &&
            is_idle(path, DAY_SECONDS))
            unlink(path);
    }
    arena_free(&arena);
}

static void make_room(const Toolchain *toolchain, uint64_t bytes) {
    const uint64_t slack = toolchain->cache_bytes / SLACK_SHARE;
    int lock = lock_byte(toolchain, 0);
    uint64_t stored = 0;
    if (pread(lock, &stored, sizeof stored, 0) != sizeof stored || stored > slack)
        stored = slack;
    stored += bytes;
    if (stored > slack) {
        uint64_t room = toolchain->cache_bytes - slack;
        trim(toolchain->cache, room > bytes ? room - bytes : 0);
        remove_unsealed_entries(toolchain);
        stored = 0;
    }
    /* Without the count, it is measured at every store. */
    if (pwrite(lock, &stored, sizeof stored, 0) != sizeof stored)
        errno = 0;
    cache_unlock(lock);
}

bool cache_store(const Toolchain *toolchain, const char *path, const void *bytes, size_t size) {
    make_room(toolchain, bytes_on_disk(size + HASH_BYTES));
    const Digest seal = seal_of(path, bytes, size);
    char *sealed = heap_resize(NULL, size + HASH_BYTES, 1);
    memcpy(sealed, bytes, size);
    memcpy(sealed + size, seal.bytes, HASH_BYTES);
    bool stored = file_write_unsynced(path, sealed, size + HASH_BYTES, 0755);
    int error = errno;
    free(sealed);
    errno = error;
    return stored;
}

char *cache_read_made(Arena *arena, const char *made, size_t limit, size_t *size) {
    struct stat status;
    errno = EINVAL;
    if (lstat(made, &status) != 0 || !S_ISREG(status.st_mode))
        return NULL;
    return file_read(arena, made, limit, size);
}

bool cache_store_file(const Toolchain *toolchain, const char *path, const char *made) {
    Arena arena = {0};
    size_t size = 0;
    const char *bytes = cache_read_made(&arena, made, CACHE_LARGEST_ENTRY, &size);
    bool stored = bytes != NULL && cache_store(toolchain, path, bytes, size);
    int error = errno;
    arena_free(&arena);
    errno = error;
    return stored;
}
