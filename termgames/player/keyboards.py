"""Where the letters of other alphabets lie on the keyboard."""

_LATIN = "qwertyuiopasdfghjklzxcvbnm"
# The letters are in the order of the Latin keys above. A space is a key with no letter.
_LAYOUTS = {
    "Russian": "йцукенгшщзфывапролдячсмить",
    "Ukrainian": "           і              ",
    "Belarusian": "        ў                 ",
    "Greek": " ςερτυθιοπασδφγηξκλζχψωβνμ",
    "Hebrew": " 'קראטוןםפשדגכעיחלךזסבהנמצ",
    "Arabic": "ضصثقفغعهخحشسيبلاتنمئءؤر ىة",
    "Persian": "            ی      ظطز ذدپ",
    "Korean": "ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔㅁㄴㅇㄹㅎㅗㅓㅏㅣㅋㅌㅊㅍㅠㅜㅡ",
    "Thai": "ๆไำพะัีรนยฟหกดเ้่าสผปแอิืท",
}
LATIN_POSITION = {
    letter: latin
    for letters in _LAYOUTS.values()
    for letter, latin in zip(letters, _LATIN, strict=True)
    if letter != " "
} | {"؟": "?"}
