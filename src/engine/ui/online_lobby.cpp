#include <gesso/engine/game/step.hpp>
#include <gesso/engine/ui/online_lobby.hpp>

namespace gesso {

void OnlineLobby::update(Step& step, const std::vector<std::pair<std::string, std::string>>& flags) {
  constexpr int longestText = 400;  // A whole invitation may be pasted.
  std::vector<std::string_view> counts{"2", "3", "4", "5", "6", "7", "8"};
  counts.resize(step.players().size() - 1);
  closed_ = false;
  menu_.update(step, [&](MenuRows& rows) {
    if (rows.button("Open a room", !relay_.empty()))
      step.playOnline({.relay = relay_, .players = counts.empty() ? 1 : 2 + morePlayers_, .flags = flags});
    if (counts.size() > 1) rows.choice("Wait for players", morePlayers_, counts);
    rows.textField("Relay", relay_, longestText);
    rows.textField("A friend's code", code_, longestText);
    if (rows.button("Join their room", !code_.empty())) step.playOnline({.relay = relay_, .code = code_});
    if (rows.button("Watch their room", !code_.empty()))
      step.playOnline({.relay = relay_, .code = code_, .watch = true});
    closed_ = rows.button("Back");
  });
  closed_ = closed_ || menu_.backPressed();
}

}  // namespace gesso
