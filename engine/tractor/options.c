#include "engine/tractor/options.h"

#define OPTION(name, kind) .key = #name, .type = (kind), .offset = offsetof(leitai_rules, name)
#define CHOICES(...) .choices = ((const char *const[]){__VA_ARGS__, NULL})
#define RANK_NAMES "2", "3", "4", "5", "6", "7", "8", "9", "T", "J", "Q", "K", "A"

const rule_option tractor_options[] = {
    {OPTION(level, OPTION_CHOICE), CHOICES(RANK_NAMES, "N", "cycle"),
     .standard = LEITAI_LEVEL_CYCLE, .chinese = "级牌",
     .help = "the level of every deal (N is the joker level), or each rank in turn"},
    {OPTION(match, OPTION_FLAG), .chinese = "整局升级",
     .help = "a game is a whole match from 2 to A, not one deal"},
    {OPTION(declaring, OPTION_CHOICE), CHOICES("free", "once"), .chinese = "亮主方式",
     .help = "once: open with a single, overcall once in all, and hold no closing round"},
    {OPTION(reinforce, OPTION_FLAG), .standard = 1, .chinese = "加固",
     .help = "the standing declarer may turn a single into its pair"},
    {OPTION(overcall_self, OPTION_FLAG), .chinese = "自反",
     .help = "the standing declarer may declare anything stronger"},
    {OPTION(no_trump, OPTION_FLAG), .standard = 1, .chinese = "无主",
     .help = "a pair of jokers may declare no trump"},
    {OPTION(nobody_declares, OPTION_CHOICE), CHOICES("flip", "redeal", "draw"),
     .chinese = "无人亮主：翻底、流局、抽签",
     .help = "with no declaration: show the third kitty card, deal again, or draw a suit"},
    {OPTION(tractors, OPTION_CHOICE), CHOICES("full", "plain"), .chinese = "拖拉机连法",
     .help = "plain: level pairs join no tractor, and joker pairs only each other"},
    {OPTION(following, OPTION_CHOICE), CHOICES("strict", "loose"), .chinese = "跟牌",
     .help = "loose: no shorter tractor is forced, and a throw with no tractor forces no pairs"},
    {OPTION(throws, OPTION_FLAG), .standard = 1, .chinese = "甩牌",
     .help = "a lead may have several parts"},
    {OPTION(failed_throw, OPTION_CHOICE), CHOICES("part", "card"), .needs = "throws",
     .chinese = "甩牌失败",
     .help = "a failed throw leads its smallest beaten part, or one card of its lowest"},
    {OPTION(throw_penalty, OPTION_NUMBER), .max = 200, .step = 1, .needs = "throws",
     .chinese = "甩牌罚分", .help = "points that a failed throw moves against the thrower's team"},
    {OPTION(penalty_per, OPTION_CHOICE), CHOICES("throw", "card"), .needs = "throws",
     .chinese = "罚分单位",
     .help = "the penalty is for each failed throw, or for each card in its beaten parts"},
    {OPTION(kitty_cap, OPTION_LIMIT), .min = 1, .max = 100, .step = 1, .chinese = "抠底倍数上限",
     .help = "the largest kitty multiplier"},
    {OPTION(must_play, OPTION_SET), CHOICES(RANK_NAMES), .needs = "match", .chinese = "必打",
     .help = "levels that a rise stops at, and that a team leaves only by defending them"},
    {OPTION(drop_j, OPTION_FLAG), .needs = "match", .chinese = "一J到底",
     .help = "defenders who lose level J, and its last trick to a J, fall to 2"},
    {OPTION(drop_q, OPTION_FLAG), .needs = "match", .chinese = "Q到6",
     .help = "defenders who lose level Q, and its last trick to a Q, fall to 6"},
    {OPTION(drop_a, OPTION_FLAG), .needs = "match", .chinese = "A到J",
     .help = "defenders who lose level A, and its last trick to an A, fall to J"},
    {OPTION(joker_level, OPTION_FLAG), .needs = "match", .chinese = "打王",
     .help = "the joker level follows A, and is the one to defend"},
    {0}};

static const rule_setting no_settings[] = {{0}};

static const rule_setting classic[] = {{"overcall_self", 1},
                                       {"nobody_declares", LEITAI_UNDECLARED_REDEAL},
                                       {"kitty_cap", 8},
                                       {"joker_level", 1},
                                       {0}};

static const rule_setting botzone[] = {{"declaring", LEITAI_DECLARING_ONCE},
                                       {"overcall_self", 1},
                                       {"nobody_declares", LEITAI_UNDECLARED_DRAW},
                                       {"tractors", LEITAI_TRACTORS_PLAIN},
                                       {"following", LEITAI_FOLLOWING_LOOSE},
                                       {"failed_throw", LEITAI_FAILED_THROW_CARD},
                                       {"throw_penalty", 10},
                                       {"penalty_per", LEITAI_PENALTY_PER_CARD},
                                       {0}};

const rule_preset tractor_presets[] = {
    {"standard", "标准", "the defaults", no_settings},
    {"classic", "经典", "the defaults of smallnest's Tractor program of 2006", classic},
    {"botzone", "Botzone 规则", "the rules of Botzone's judge, as courses use it", botzone},
    {0}};

const char *tractor_contradiction(const leitai_rules *rules) {
    if (rules->match && rules->level != LEITAI_LEVEL_CYCLE) {
        return "level fixes the level of every deal, but with match the levels rise from 2";
    }
    return NULL;
}
