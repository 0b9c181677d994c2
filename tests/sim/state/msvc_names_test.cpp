// Signatures as MSVC spells them, so that every compiler checks how they are read.

#include <gtest/gtest.h>
#include <gesso/sim/state/names.hpp>

#include "sim/state/type_names.hpp"

namespace gesso::detail {
namespace {

TEST(MsvcNames, OfMembers) {
  EXPECT_EQ(lastName("const char *__cdecl gesso::detail::spellValues<struct gesso::detail::MemberPointer{const void*:&"
                     "object<struct Hero>->value->gold}>(void)"),
            "gold");
}

TEST(MsvcNames, OfTypesAndEnumerators) {
  static NumberType type{};  // As every description is, since it keeps its names for good.
  type.spelling = "const char *__cdecl gesso::detail::spellType<enum `anonymous-namespace'::game::Mood>(void)";
  const EnumBlock blocks[] = {{.first = 0,
                               .spelling = "const char *__cdecl gesso::detail::spellValues<game::Mood::Calm,(enum "
                                           "game::Mood)0x1,game::Mood::Angry>(void)"}};
  type.enumerators = blocks;
  EXPECT_EQ(typeName(type), "Mood");
  EXPECT_EQ(listEnumerators(type), "Calm, Angry");
  EXPECT_EQ(enumeratorName(type, 2), "Angry");
}

}  // namespace
}  // namespace gesso::detail
