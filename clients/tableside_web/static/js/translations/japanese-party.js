// The client's Japanese for open answers, teams, big tables and a game's own deadlines.

/** @type {Record<string, string>} */
export const JAPANESE_PARTY = {
  "{min} to {max}": "{min}～{max}",
  "Length: {max}": "{max}文字",
  "{min} to {max} characters": "{min}～{max}文字",
  "Up to {max} characters": "{max}文字まで",
  "Give a whole number from {min} to {max}.": "{min}～{max}の整数を入力してください。",
  "Give a text of {min} to {max} characters.": "{min}～{max}文字で入力してください。",
  "Team {team}": "{team}チーム",
  "Change {name}'s team": "{name}のチームを変更",
  "Every seat must be taken first. Still free: {count}.":
    "全席が埋まると開始できます（残り{count}席）。",
  "{name} needs {count} more.": "{name}にあと{count}人必要です。",
  "{name}: {count}": "{name} {count}人",
  "{team} only": "{team}のみ",
  "To everyone": "全員へ",
  "Who will read it": "送信先",
  "Everyone will read this": "全員に届きます",
  "Only your team will read this": "チームだけに届きます",
  "Waiting for {count} players": "{count}人を待っています",
  "When time runs out: {move}": "時間切れの場合：{move}",
  "When time runs out, a bot moves for you.": "時間切れになると、ボットが代わりに手を進めます。",
  "Only the game's own times": "ゲームが決めた制限時間のみ",
  "This game times some decisions itself. Your choice is for all the others.":
    "このゲームには、制限時間があらかじめ決まっている場面があります。ここで選ぶ時間は、それ以外の場面に使われます。",
  Nobody: "なし",
  No: "いいえ",
};
