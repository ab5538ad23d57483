#include "engine/base/plural-rule.h"

#include <string.h>

typedef enum { OR, AND, EQ, NE, LE, GE, LT, GT, ADD, SUB, MUL, DIV, MOD, N_OPERATORS } Operator;

/* As in C. A sign comes before any shorter one that it starts with. */
static const struct {
    const char *sign;
    int precedence;
} operators[N_OPERATORS] = {
    [OR] = {"||", 1}, [AND] = {"&&", 2}, [EQ] = {"==", 3}, [NE] = {"!=", 3}, [LE] = {"<=", 4},
    [GE] = {">=", 4}, [LT] = {"<", 4},   [GT] = {">", 4},  [ADD] = {"+", 5}, [SUB] = {"-", 5},
    [MUL] = {"*", 6}, [DIV] = {"/", 6},  [MOD] = {"%", 6},
};

typedef struct {
    const char *at;
    gulong count;
} Reader;

static gboolean take(Reader *self, const char *sign)
{
    self->at += strspn(self->at, " \t");
    gboolean found = g_str_has_prefix(self->at, sign);
    self->at += found ? strlen(sign) : 0;
    return found;
}

/* Both arms of a choice are worked out, so dividing by 0 must do no harm. */
static gulong apply(Operator which, gulong a, gulong b)
{
    const gulong results[N_OPERATORS] = {
        [OR] = a || b, [AND] = a && b,        [EQ] = a == b,         [NE] = a != b, [LE] = a <= b,
        [GE] = a >= b, [LT] = (a < b),        [GT] = (a > b),        [ADD] = a + b, [SUB] = a - b,
        [MUL] = a * b, [DIV] = b ? a / b : 0, [MOD] = b ? a % b : 0,
    };
    return results[which];
}

static gulong read_choice(Reader *self);

static gulong read_operand(Reader *self)
{
    if (take(self, "!"))
        return !read_operand(self);
    if (take(self, "n"))
        return self->count;
    if (take(self, "(")) {
        gulong value = read_choice(self);
        take(self, ")");
        return value;
    }
    gulong number = 0;
    while (g_ascii_isdigit(*self->at))
        number = 10 * number + g_ascii_digit_value(*self->at++);
    return number;
}

/* N_OPERATORS if what follows is no operator of at least this precedence. */
static Operator take_operator(Reader *self, int precedence)
{
    Operator which = 0;
    while (which < N_OPERATORS &&
           !(operators[which].precedence >= precedence && take(self, operators[which].sign)))
        which++;
    return which;
}

static gulong read_operations(Reader *self, int precedence)
{
    gulong value = read_operand(self);
    for (Operator which; (which = take_operator(self, precedence)) < N_OPERATORS;)
        value = apply(which, value, read_operations(self, operators[which].precedence + 1));
    return value;
}

static gulong read_choice(Reader *self)
{
    gulong condition = read_operations(self, 1);
    if (!take(self, "?"))
        return condition;
    gulong if_true = read_choice(self);
    take(self, ":");
    gulong if_false = read_choice(self);
    return condition ? if_true : if_false;
}

gulong cw_plural_form(const char *rule, gulong count)
{
    return read_choice(&(Reader){rule, count});
}
