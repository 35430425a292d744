/* From the name of a type in source to its layout: C's scalars, CUDA's vectors, and the source's
 * own aliases and structs. */
#include "base/words.h"
#include "recorder/declarations.h"
#include "recorder/naming.h"

#include <string.h>

enum { MAX_LOOKS = 2000, MAX_STRUCT_BYTES = 1 << 20 };

typedef struct Layout {
    const Type *type; /* NULL if it is unknown */
    size_t alignment;
} Layout;

static const Type *scalar_named(const char *name) {
    const Type *wide = type_of_instruction((PtxType){PTX_SIGNED, 64, false});
    const struct {
        const Type *type;
        const char *const *names;
    } scalars[] = {
        {&type_float, WORD_LIST("float")},
        {&type_double, WORD_LIST("double")},
        {&type_half, WORD_LIST("half", "__half")},
        {&type_int, WORD_LIST("int", "signed", "signed int", "int32_t")},
        {&type_unsigned, WORD_LIST("unsigned", "unsigned int", "uint", "uint32_t")},
        {&type_signed_byte, WORD_LIST("char", "signed char", "int8_t")},
        {&type_byte, WORD_LIST("unsigned char", "uchar", "uint8_t", "bool")},
        {&type_short, WORD_LIST("short", "short int", "int16_t")},
        {&type_unsigned_short,
         WORD_LIST("unsigned short", "unsigned short int", "ushort", "uint16_t")},
        {wide, WORD_LIST("long", "long int", "long long", "long long int", "longlong", "int64_t",
                         "ptrdiff_t")},
        {&type_size, WORD_LIST("size_t", "unsigned long", "unsigned long int", "unsigned long long",
                               "unsigned long long int", "ulong", "ulonglong", "uint64_t",
                               "cudaTextureObject_t", "cudaSurfaceObject_t")}};
    for (size_t i = 0; i < COUNT_OF(scalars); i++)
        if (words_contain(scalars[i].names, name))
            return scalars[i].type;
    return NULL;
}

static Layout built_in(Arena *arena, const char *name) {
    const Type *scalar = scalar_named(name);
    if (scalar != NULL)
        return (Layout){scalar, scalar->size};
    size_t length = strlen(name);
    size_t count = length > 0 ? (size_t)(name[length - 1] - '0') : 0;
    scalar = count >= 2 && count <= 4 ? scalar_named(arena_copy(arena, name, length - 1)) : NULL;
    if (scalar == NULL)
        return (Layout){0};
    size_t alignment = count == 3 ? scalar->size : scalar->size * count;
    return (Layout){type_of_vector(arena, scalar, count), alignment < 16 ? alignment : 16};
}

static Layout layout_named(const Declarations *all, const char *name, unsigned *looks);

static size_t round_up(size_t value, size_t multiple) {
    return (value + multiple - 1) / multiple * multiple;
}

static Layout lay_out(const Declarations *all, const DeclaredList *found, unsigned *looks) {
    Field *fields = arena_alloc(all->arena, found->count + 1, sizeof *fields);
    size_t end = 0, alignment = found->alignment > 0 ? found->alignment : 1;
    for (size_t i = 0; i < found->count; i++) {
        const Declared *member = &found->items[i];
        Layout layout = member->pointers > 0 ? (Layout){&type_size, type_size.size}
                                             : layout_named(all, member->type_name, looks);
        if (layout.type == NULL || member->extent_count > DECLARED_MAX_EXTENTS)
            return (Layout){0};
        size_t count = 1;
        for (size_t k = member->extent_count; k-- > 0;) {
            if (k + 1 < member->extent_count)
                layout.type = type_of_array(all->arena, layout.type, count);
            int64_t extent = declarations_evaluate(all, member->extents[k], 0);
            if (extent <= 0 || (size_t)extent * layout.type->size > MAX_STRUCT_BYTES)
                return (Layout){0};
            count = (size_t)extent;
        }
        fields[i] = (Field){member->name, layout.type, round_up(end, layout.alignment),
                            count * layout.type->size};
        end = fields[i].offset + fields[i].size;
        alignment = layout.alignment > alignment ? layout.alignment : alignment;
    }
    if (end == 0 || end > MAX_STRUCT_BYTES || alignment > MAX_STRUCT_BYTES)
        return (Layout){0};
    Type *type = arena_alloc(all->arena, 1, sizeof *type);
    *type = (Type){found->head.name, round_up(end, alignment), TYPE_STRUCT, fields, found->count};
    return (Layout){type, alignment};
}

/* `looks` bounds the work, since types may name each other in a circle. */
static Layout layout_named(const Declarations *all, const char *name, unsigned *looks) {
    if (name == NULL || ++*looks > MAX_LOOKS)
        return (Layout){0};
    /* half_type.h gives plain C a struct of this name. */
    if (strcmp(name, type_half.name) == 0)
        return built_in(all->arena, name);
    for (size_t i = 0; i < all->struct_count; i++)
        if (strcmp(all->structs[i].head.name, name) == 0)
            return lay_out(all, &all->structs[i], looks);
    for (size_t i = 0; i < all->alias_count; i++) {
        const Declared *alias = &all->aliases[i];
        if (strcmp(alias->name, name) == 0)
            return alias->pointers + alias->extent_count > 0
                       ? (Layout){0}
                       : layout_named(all, alias->type_name, looks);
    }
    return built_in(all->arena, name);
}

const Type *declarations_type(const Declarations *all, const char *name) {
    unsigned looks = 0;
    return layout_named(all, name, &looks).type;
}

const DeclaredList *declarations_struct(const Declarations *all, const Type *type) {
    for (size_t i = 0; i < all->struct_count; i++)
        if (all->structs[i].head.name == type->name && all->structs[i].count == type->field_count)
            return &all->structs[i];
    return NULL;
}
