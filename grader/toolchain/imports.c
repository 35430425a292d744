/* Tells from an object's symbols what it reads besides its inputs. Only a program that reads a
 * clock pays for the model of time, and it does so from its first launch, since the caches
 * remember. */
#include "toolchain/steps.h"

#include "base/file.h"

#include <elf.h>
#include <string.h>

/* time() is too coarse for a stopwatch, and is mostly a seed. */
static bool is_timer(const char *symbol) {
    return word_starts_with(symbol, "cudaEventElapsedTime") ||
           (word_starts_with(symbol, "_ZNSt6chrono") && word_ends_with(symbol, "3nowEv")) ||
           words_contain(
               WORD_LIST("clock", "clock_gettime", "gettimeofday", "timespec_get", "omp_get_wtime"),
               symbol);
}

static bool is_file_stream(const char *symbol) {
    return word_starts_with(symbol, "_ZNSt14basic_ifstream") ||
           word_starts_with(symbol, "_ZNSt13basic_fstream") ||
           word_starts_with(symbol, "_ZNSt13basic_filebuf");
}

/* The usual ways to learn what may differ at the next run. Events tell only predicted time. */
static bool is_surroundings(const char *symbol) {
    return (is_timer(symbol) && !word_starts_with(symbol, "cuda")) || is_file_stream(symbol) ||
           word_starts_with(symbol, "_ZNSt13random_device") ||
           words_contain(WORD_LIST("getenv", "secure_getenv", "environ", "fopen", "fopen64",
                                   "freopen", "open", "open64", "openat", "access", "stat",
                                   "opendir", "popen", "system", "time", "getpid", "getrandom",
                                   "arc4random"),
                         symbol);
}

static bool is_cpp(const char *symbol) {
    return word_starts_with(symbol, "_Z");
}

/* The student's code may have made any bytes of the file. */
static bool read_at(const char *bytes, size_t size, uint64_t offset, void *into, size_t wanted) {
    if (offset > size || size - offset < wanted)
        return false;
    memcpy(into, bytes + offset, wanted);
    return true;
}

static bool imports(const char *bytes, size_t size, bool (*is_wanted)(const char *symbol)) {
    Elf64_Ehdr header;
    Elf64_Shdr table = {0}, names;
    if (!read_at(bytes, size, 0, &header, sizeof header))
        return false;
    for (size_t i = 0; table.sh_type != SHT_SYMTAB; i++)
        if (!read_at(bytes, size, header.e_shoff + i * sizeof table, &table, sizeof table))
            return false;
    if (!read_at(bytes, size, header.e_shoff + table.sh_link * sizeof names, &names, sizeof names))
        return false;
    Elf64_Sym symbol;
    for (uint64_t at = 0;
         at < table.sh_size && read_at(bytes, size, table.sh_offset + at, &symbol, sizeof symbol);
         at += sizeof symbol)
        if (symbol.st_shndx == SHN_UNDEF && names.sh_offset + symbol.st_name < size &&
            is_wanted(bytes + (names.sh_offset + symbol.st_name)))
            return true;
    return false;
}

static bool holds(const char *bytes, size_t size, const char *text) {
    return memmem(bytes, size, text, strlen(text)) != NULL;
}

/* The toolkit's barriers and locks read the timer only to choose how long to sleep. */
static bool kernels_read_clock(const char *bytes, size_t size) {
    return holds(bytes, size, "%clock") ||
           (holds(bytes, size, "%globaltimer") && !holds(bytes, size, "nanosleep"));
}

void imports_note(Compilation *compilation, const char *object) {
    Program *program = compilation->program;
    Arena scratch = {0};
    size_t size = 0;
    const char *bytes = file_read(&scratch, object, CACHE_LARGEST_ENTRY, &size);
    if (bytes != NULL) {
        program->reads_clock |= imports(bytes, size, is_timer) || kernels_read_clock(bytes, size);
        program->reads_surroundings |= imports(bytes, size, is_surroundings);
        compilation->imports_cpp |= imports(bytes, size, is_cpp);
    }
    arena_free(&scratch);
}
