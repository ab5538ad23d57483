#include "engine/files/text/quotes.h"

static gboolean ends_cell(const CwSheet *line, gsize offset)
{
    if (offset >= line->size)
        return TRUE;
    char character = line->text[offset];
    return character == line->delimiter || character == '\n' || character == '\r' ||
           (character == '\t' && line->delimiter == ' ');
}

gsize cw_find_cell_end(const CwSheet *line, gsize offset)
{
    while (!ends_cell(line, offset))
        offset++;
    return offset;
}

static gboolean is_padding(const CwSheet *line, gsize offset)
{
    return !ends_cell(line, offset) && (line->text[offset] == ' ' || line->text[offset] == '\t');
}

static gsize skip_padding(const CwSheet *line, gsize offset)
{
    while (is_padding(line, offset))
        offset++;
    return offset;
}

/* The last character before `offset` that is no padding. There must be one. */
static gsize look_back(const CwSheet *line, gsize offset)
{
    while (is_padding(line, offset - 1))
        offset--;
    return offset - 1;
}

static gboolean is_quote(const CwSheet *line, gsize offset)
{
    return offset < line->size && line->text[offset] == line->quote;
}

static gsize find_quote(const CwSheet *line, gsize offset)
{
    while (offset < line->size && !is_quote(line, offset))
        offset++;
    return offset;
}

static gboolean quotes_pair_up(const CwSheet *line, gsize begin, gsize end)
{
    gboolean open = FALSE;
    for (; begin < end; begin++)
        open ^= is_quote(line, begin);
    return !open;
}

CwQuoting cw_quoting_judge(const CwSheet *line, gsize begin, gsize *end)
{
    begin = skip_padding(line, begin);
    if (!is_quote(line, begin))
        return CW_QUOTING_SOUND;
    gsize closing = find_quote(line, begin + 1);
    while (is_quote(line, closing + 1))
        closing = find_quote(line, closing + 2);
    if (ends_cell(line, skip_padding(line, closing + 1)))
        return CW_QUOTING_SOUND;

    *end = cw_find_cell_end(line, closing);
    gboolean paired = quotes_pair_up(line, begin, *end);
    if (is_quote(line, look_back(line, *end)) && cw_find_cell_end(line, begin) == *end)
        return CW_QUOTING_SOUND;
    /* A later quote that opens no cell of its own may be the one that closes this. */
    gsize next = find_quote(line, *end);
    gboolean alone = next == line->size || ends_cell(line, look_back(line, next));
    return paired && alone && !is_padding(line, closing - 1) ? CW_QUOTING_VERBATIM
                                                             : CW_QUOTING_UNCLEAR;
}
