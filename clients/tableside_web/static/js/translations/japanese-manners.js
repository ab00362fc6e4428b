/** @type {Record<string, string>} By the English text. */
export const JAPANESE_MANNERS = {
  "You have left that table.": "そのテーブルから退席しました。",
  "The host has sent you away, so you can't watch that table now.":
    "ホストの操作により、そのテーブルの観戦は終了しました。",
  "Your seat has been freed.": "あなたの席は空席になりました。",
  "hasn't answered": "返事待ち",
  "Sit here": "座る",
  "Swap two seats": "席を入れ替える",
  "Shuffle the seats": "席をシャッフル",
  "Forbid them": "なしにする",
  "Allow them": "ありにする",
  "Take-backs, if everyone agrees": "待った（全員の同意が必要）",
  Spectators: "観戦",
  "The link to this night": "ゲーム会のリンク",
  "A QR code of the link to this night": "ゲーム会のリンクのQRコード",
  "Who moves?": "誰の席を替えますか？",
  "Whose seat does {name} take?": "{name}はどの席に移りますか？",
  "Remove {name}?": "{name}を外しますか？",
  "Someone who is banned can't join or watch this table, or its rematches.":
    "参加禁止にすると、このテーブルにも再戦にも、参加や観戦ができなくなります。",
  "Remove and ban": "外して参加禁止にする",
  "No answer yet from {names}": "{names}からまだ返事がありません",
  "If you start now, a bot plays for them until they come.":
    "いま始めると、来るまではボットが代わりに打ちます。",
  "Wait for them": "待つ",
  "Start without them": "待たずに始める",
  "You are asked to a game of {game}, with the same people.":
    "同じメンバーでの「{game}」に誘われています。",
  "{name} wants a rematch of {game}.": "{name}が「{game}」の再戦を希望しています。",
  "{name} asks you all to play {game} next.": "{name}が、次は「{game}」で遊ぼうと誘っています。",
  "Another game?": "もう1ゲームいかがですか？",
  "See the scores": "得点を見る",
  "Not this time": "今回はやめる",
  "Join them at {game}": "「{game}」に参加",
  "Follow them to {game}": "次の「{game}」を観戦",
  "Play another game": "別のゲームで遊ぶ",
  "No other game has room for you all.": "この人数で遊べるゲームは、ほかにありません。",
  Unmute: "ミュート解除",
  Mute: "ミュート",
  muted: "ミュート中",
  "You won't see the chat of someone you mute. They are not told.":
    "ミュートした人のチャットは表示されなくなります。相手には知らされません。",
  "Nobody else has spoken yet.": "まだ誰も発言していません。",
  "Mute someone": "ミュートの設定",
  "{name} is banned from this table and its rematches.":
    "{name}を、このテーブルと再戦で参加禁止にしました。",
  Ban: "参加禁止",
  "This table is closed to spectators.": "このテーブルは観戦できません。",
  "Nobody is watching.": "観戦している人はいません。",
  "Let spectators in": "観戦を許可する",
  "Close the table to spectators": "観戦を締め切る",
  "Lift every ban": "参加禁止をすべて解除",
  "Nobody is banned now.": "参加禁止をすべて解除しました。",
  "Who is watching": "観戦している人",
  "{names} resigned": "{names}が投了",
  "You can't win this game or play on in it, and the result says that you resigned. If the others can go on, a bot plays your seat.":
    "このゲームには戻れず、勝者にもなれません。結果には投了と記録されます。ほかの人が続けられる場合は、ボットが席を引き継ぎます。",
  "Resign this game?": "投了しますか？",
  Resign: "投了する",
  resigned: "投了",
  "The game ended there, and was not scored.":
    "ゲームはそこで終了し、得点計算は行われませんでした。",
  "You have resigned. A bot plays your seat to the end.":
    "投了しました。最後までボットが代わりに打ちます。",
  "{name} asks to take back 1 move.": "{name}が「待った」を求めています。1手戻ります。",
  "{name} asks to take back {moves} moves, to the start of their last turn.":
    "{name}が「待った」を求めています。直前の手番の最初まで、{moves}手戻ります。",
  "Something was revealed since then, such as a card or a roll. Whoever saw it still knows.":
    "その間に、カードやダイスの目などが明らかになりました。見た人は内容を知ったままです。",
  "Nothing was revealed since then.": "その間に明らかになった情報はありません。",
  "The game goes back to the start of your last turn. Bots always agree.":
    "あなたの直前の手番の最初まで戻ります。ボットは必ず同意します。",
  "The game goes back to the start of your last turn, if every other person agrees. They are told whether anything was revealed since.":
    "ほかの全員が同意すると、あなたの直前の手番の最初まで戻ります。その間に明らかになった情報があるかどうかも伝えられます。",
  "Take back your last turn": "「待った」をする",
  "Take it back": "手番を戻す",
  "(taken back)": "（待ったで取り消し）",
  "Pass the device to {name}": "{name}に端末を渡す",
  "I am {name}": "{name}です",
  "The table is waiting for {name}'s vote.": "{name}の回答を待っています。",
  "It is {name}'s turn.": "{name}の番です。",
  "Their name": "その人の名前",
  "No, they have just come": "いいえ、いま来たところ",
  "Yes, as {name}": "はい、{name}として",
  "Were they at this night on their own device?": "自分の端末でこのゲーム会に参加していましたか？",
  "Two of you play on this device. A curtain hides each hand from the other.":
    "この端末を2人で使います。交代のたびに画面を隠すので、手札は相手に見えません。",
  "Share this device": "この端末を2人で使う",
  Share: "2人で使う",
  "Take a free seat": "空席に座る",
  "There is no seat for them. It must be free, or belong to someone who is away.":
    "座れる席がありません。空席か、離席中の人の席が必要です。",
  "Where does {name} sit?": "{name}はどの席に座りますか？",
  "Find {name} a seat here": "{name}もこのテーブルに入れる",
  "Stop sharing this device": "2人で使うのをやめる",
  "{name} is no longer at this table.": "{name}はこのテーブルを離れました。",
  "The organiser has been asked to confirm that it is them.": "主催者に本人確認を依頼しました。",
  "{name} gives up their seat. To keep it, they should first choose “Move your seat to another device”.":
    "{name}は席を離れます。続けたい場合は、先に本人が「席を別の端末に移す」を選んでください。",
  "{name} will no longer play on this device.": "{name}は、この端末では遊ばなくなります。",
  "Stop sharing": "やめる",
  "A QR code of the new address": "新しいアドレスのQRコード",
  "Guests: if your page is still open, press “Has the address changed?” and type":
    "参加者の方へ：ページを開いたままなら、「アドレスが変わった？」を押して、これを入力してください。",
  "Or scan this code, give your name, and ask for your seat.":
    "または、このコードを読み取って名前を入力し、自分の席を引き継いでください。",
  "The address has changed": "アドレスが変わりました",
  "The new address": "新しいアドレス",
  "That is the address that this page is trying already.":
    "それは、いま接続を試しているアドレスです。",
  "Type an address on this network, such as 192.168.1.20:8765.":
    "192.168.1.20:8765 のような、このネットワーク内のアドレスを入力してください。",
  "Has the address changed?": "アドレスが変わった？",
  "If the host's screen shows a new address, type it here. Your seat comes along.":
    "ホストの画面に新しいアドレスが出ていたら、ここに入力してください。席はそのまま引き継がれます。",
  "Go there": "移動する",
  "This browser is {here} at this address, and was {name} at the old one. Linking makes them one player for good. Do it only if you have just typed the new address yourself.":
    "このブラウザは、このアドレスでは{here}、前のアドレスでは{name}です。連携すると1人のプレイヤーになり、元には戻せません。いま自分で新しいアドレスを入力した場合だけ、連携してください。",
  "Bring your games to this address?": "このアドレスにゲームを引き継ぎますか？",
  "Link them": "連携する",
  "The server here doesn't know you. Is this the right address?":
    "このサーバーにはあなたの記録がありません。アドレスを確かめてください。",
  "Back to the night": "ゲーム会に戻る",
  program: "プログラム",
  "{name} (program)": "{name}（プログラム）",
  "Or invite a program:": "プログラムを招待することもできます：",
  "This is a program that someone else runs.": "ほかの人が動かしているプログラムです。",
  "Its author's note:": "作者からのひとこと：",
};
