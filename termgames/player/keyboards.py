"""Where the letters of other alphabets lie on the keyboard."""

_LATIN = "qwertyuiopasdfghjklzxcvbnm"
# In the order of the Latin keys above; a space is a key with no letter of its own.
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
