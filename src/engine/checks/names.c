#include "engine/checks/names.h"

#include "engine/values/words.h"

#include <string.h>

#define LONGEST_NAME 200
/* A noun of this many letters is no accident, even where no word begins. */
#define LONG_NOUN 6

/* clang-format off */
/* These stand for a subject even alone. */
static const char *const subjects[] = {
    "patient", "customer", "cust", "client", "user", "subject", "subj", "participant", "respondent",
    "person", "member", "subscriber", "employee", "student", "household", "borrower", "applicant",
    "cardholder", "policyholder", "donor", "machine", "device", "engine", "vehicle", "kunde", "kunden",
    "cliente", "paciente", "病人", "病患", "患者", "客戶", "客户", "顧客", "顾客", "用戶", "用户", "使用者",
    "會員", "会员", "受試者", "受试者", "受訪者", "受访者", "個案", "員工", "员工", "學生", "学生", "借款人",
    "持卡人", "機器", "机器", "機台", "机台", "設備", "设备", "車輛", "车辆", NULL};
static const char *const records[] = {
    "account", "acct", "acc", "card", "loan", "policy", "contract", "claim", "case", "order", "invoice",
    "ticket", "transaction", "trans", "txn", "application", "session", "encounter", "admission", "stay",
    "pat", "pt", "usr", "emp", "unit", "asset", "equipment", "sensor", "serial", "company", "firm",
    "family", "driver", "player", "animal", "帳戶", "帐户", "账户", "貸款", "贷款", "保單", "保单", "合約",
    "合同", "案件", "訂單", "订单", "交易", "病例", "公司", NULL};
static const char *const numbered[] = {
    "row", "record", "rec", "obs", "sample", "seq", "ref", "line", "entry", "item", "app", "visit",
    "doc", "event", NULL};
static const char *const firm_marks[] = {
    "uuid", "guid", "uid", "identifier", "id", "key", "識別碼", "识别码", "編號", "编号", NULL};
static const char *const loose_marks[] = {
    "number", "num", "nbr", "no", "nr", "nummer", "ref", "#", "index", "idx", "udi", "序號", "序号",
    "號碼", "号码", "號", "号", NULL};
/* These mark an identifier only after a subject: a postal code is none. */
static const char *const subject_marks[] = {
    "code", "name", "email", "代碼", "代码", "代號", "代号", "編碼", "编码", "姓名", "名稱", "名称", NULL};
static const char *const whole_names[] = {
    "id", "pid", "uid", "mrn", "ssn", "vin", "imei", "msisdn", "email", "usubjid", "編號", "编号", "卡號",
    "卡号", "帳號", "帐号", "账号", "學號", "学号", "工號", "工号", "病歷號", "病历号", "病歷號碼", "病案号",
    "住院号", "身分證字號", "身份證字號", "身份证号", "身份证号码", NULL};
/* clang-format on */

/* A name in one letter case with nothing between its words, and where those began. */
typedef struct {
    GString *text;
    guint8 begins[LONGEST_NAME + 1];
} Compact;

static void compact_clear(Compact *self)
{
    g_string_free(self->text, TRUE);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Compact, compact_clear)

static Compact compact(const char *name)
{
    Compact self = {g_string_new(NULL)};
    g_autofree char *normal = g_utf8_normalize(name, -1, G_NORMALIZE_NFKC);
    gunichar before = ' ';
    for (const char *at = normal; *at && self.text->len + 6 < LONGEST_NAME;
         at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        if (g_unichar_isalnum(character) || character == '#') {
            self.begins[self.text->len] =
                !g_unichar_isalpha(before) || character == '#' || g_unichar_iswide(before) ||
                g_unichar_iswide(character) ||
                (g_unichar_islower(before) && g_unichar_isupper(character));
            g_string_append_unichar(self.text, g_unichar_tolower(character));
        }
        before = character;
    }
    return self;
}

/* Where `word` starts if it ends at `end`; else −1. */
static gssize start_of(const Compact *self, gsize end, const char *word)
{
    gsize length = strlen(word);
    return length <= end && memcmp(self->text->str + end - length, word, length) == 0
               ? (gssize)(end - length)
               : -1;
}

static gboolean has_noun_before(const Compact *self, gsize end, const char *const *nouns)
{
    for (; *nouns; nouns++) {
        gssize start = start_of(self, end, *nouns);
        if (start >= 0 && (self->begins[start] || strlen(*nouns) >= LONG_NOUN))
            return TRUE;
    }
    return FALSE;
}

/* The strongest claim of a name that ends in one of `marks`. */
static CwNameKind judge_ending(const Compact *self, const char *const *marks, CwNameKind of_record)
{
    CwNameKind best = CW_NAME_PLAIN;
    for (; *marks; marks++) {
        gssize start = start_of(self, self->text->len, *marks);
        if (start < 0)
            continue;
        if (has_noun_before(self, start, subjects))
            return CW_NAME_SUBJECT;
        if (has_noun_before(self, start, records))
            best = MAX(best, of_record);
        else if (self->begins[start] || has_noun_before(self, start, numbered))
            best = MAX(best, MIN(of_record, CW_NAME_NUMBER));
    }
    return best;
}

/* As in id_client. */
static CwNameKind judge_beginning(const Compact *self)
{
    if (!g_str_has_prefix(self->text->str, "id"))
        return CW_NAME_PLAIN;
    const char *rest = self->text->str + 2;
    if (cw_word_in(rest, subjects))
        return CW_NAME_SUBJECT;
    if (cw_word_in(rest, records))
        return CW_NAME_RECORD;
    return self->begins[2] || cw_word_in(rest, loose_marks) ? CW_NAME_NUMBER : CW_NAME_PLAIN;
}

CwNameKind cw_name_kind(const char *name)
{
    g_auto(Compact) self = compact(name);
    if (cw_word_in(self.text->str, subjects) || cw_word_in(self.text->str, whole_names))
        return CW_NAME_SUBJECT;
    CwNameKind claims[] = {judge_ending(&self, firm_marks, CW_NAME_RECORD),
                           judge_ending(&self, loose_marks, CW_NAME_RECORD),
                           judge_ending(&self, subject_marks, CW_NAME_PLAIN),
                           judge_beginning(&self)};
    return MAX(MAX(claims[0], claims[1]), MAX(claims[2], claims[3]));
}

gboolean cw_name_is_index(const char *name)
{
    static const char *const names[] = {"index",    "idx",       "level0", "row",
                                        "rownames", "rownumber", "rownum", "rowid",
                                        "序號",     "序号",      NULL};
    g_auto(Compact) self = compact(name);
    return cw_word_in(self.text->str, names) || g_str_has_prefix(self.text->str, "unnamed");
}

gboolean cw_name_is_prediction(const char *name)
{
    static const char *const parts[] = {"pred", "yhat", "forecast", "scoredlabel",
                                        "預測", "预测", NULL};
    g_auto(Compact) self = compact(name);
    for (const char *const *part = parts; *part; part++)
        if (strstr(self.text->str, *part))
            return TRUE;
    return FALSE;
}

static gboolean holds_any(const char *name, const char *const *stems)
{
    g_autofree char *key = cw_word_key(name);
    for (; *stems; stems++)
        if (strstr(key, *stems))
            return TRUE;
    return FALSE;
}

gboolean cw_name_is_amount(const char *name)
{
    static const char *const stems[] = {"amount",   "amt",     "charge", "loan", "balance",
                                        "revenue",  "price",   "cost",   "loss", "value",
                                        "exposure", "premium", "spend",  "金額", "金额",
                                        "費",       "费",      "餘額",   "余额", NULL};
    return holds_any(name, stems);
}

gboolean cw_name_is_decision(const char *name)
{
    static const char *const stems[] = {"rule",  "flag",  "alert", "declin", "reject",
                                        "refus", "refer", "block", "review", "規則",
                                        "规则",  "警示",  "告警",  "拒",     NULL};
    return holds_any(name, stems);
}

gboolean cw_name_is_sensitive(const char *name)
{
    static const char *const words[] = {"age",  "sex",  "race",   "state",
                                        "city", "male", "female", NULL};
    static const char *const stems[] = {
        "gender",  "ethnic",  "religio", "region",    "country",  "province", "nationalit",
        "marital", "married", "senior",  "disabilit", "geograph", "年齡",     "年龄",
        "性別",    "性别",    "地區",    "地区",      "區域",     "区域",     "縣市",
        "省份",    "城市",    "國籍",    "国籍",      "民族",     "婚姻",     NULL};
    g_auto(GStrv) own = cw_word_split(name);
    for (char **word = own; *word; word++)
        if (cw_word_in(*word, words))
            return TRUE;
    return holds_any(name, stems);
}
