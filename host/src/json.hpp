// printf and strtod follow the game's locale, which may write a decimal comma; these do not.
#ifdef __cpp_lib_to_chars
inline std::string writeFraction(double number) {
    std::array<char, 32> text{};
    return {text.data(), std::to_chars(text.data(), text.data() + text.size(), number).ptr};
}

inline bool readNumber(std::string_view text, double& number) {
    const auto result = std::from_chars(text.data(), text.data() + text.size(), number);
    return result.ec == std::errc() && result.ptr == text.data() + text.size();
}
#else
inline std::string writeFraction(double number) {
    std::ostringstream text;
    text.imbue(std::locale::classic());
    text.precision(17);
    text << number;
    return text.str();
}

inline bool readNumber(std::string_view text, double& number) {
    std::istringstream stream{std::string(text)};
    stream.imbue(std::locale::classic());
    return stream >> number && stream.eof();
}
#endif

inline std::string writeNumber(double number) {
    if (!std::isfinite(number)) return "null";
    // The shortest form of 100000 is 1e+05, which a reader of integers refuses.
    const bool whole = std::fabs(number) < 9e15 && std::floor(number) == number;
    return whole ? std::to_string(static_cast<long long>(number)) : writeFraction(number);
}

inline std::string writeString(std::string_view text) {
    constexpr std::string_view hex = "0123456789abcdef";
    std::string json = "\"";
    for (const char c : text) {
        const auto byte = static_cast<unsigned char>(c);
        if (byte < 0x20) {
            json += {'\\', 'u', '0', '0', hex[byte / 16U], hex[byte % 16U]};
        } else if (c == '"' || c == '\\') {
            json += {'\\', c};
        } else {
            json += c;
        }
    }
    return json + '"';
}

inline void appendUtf8(std::string& text, unsigned code) {
    constexpr std::array<unsigned, 4> leads{0x00, 0xC0, 0xE0, 0xF0};
    unsigned rest = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    text += static_cast<char>(leads[rest] | code >> (6 * rest));
    while (rest-- > 0) text += static_cast<char>(0x80U | (code >> (6 * rest) & 0x3FU));
}

class JsonReader {
public:
    /// Null if it is not JSON.
    static Value read(std::string_view text) {
        JsonReader reader(text);
        Value value;
        return reader.value(value, 0) ? value : Value();
    }

private:
    static constexpr int maxDepth = 256;

    explicit JsonReader(std::string_view text) : rest_(text) {}

    bool take(std::string_view word) {
        const bool found = rest_.substr(0, word.size()) == word;
        if (found) rest_.remove_prefix(word.size());
        return found;
    }

    std::string_view takeUpTo(std::size_t end) {
        const std::string_view taken = rest_.substr(0, end);
        rest_.remove_prefix(taken.size());
        return taken;
    }

    bool token(std::string_view word) {
        takeUpTo(rest_.find_first_not_of(" \t\r\n"));
        return take(word);
    }

    bool value(Value& out, int depth) {
        if (token("null")) return true;
        if (token("[")) return members(out, Value::Type::Array, depth);
        if (token("{")) return members(out, Value::Type::Object, depth);
        if (token("\"")) {
            out.type_ = Value::Type::String;
            return string(out.text_);
        }
        if (const bool truth = token("true"); truth || token("false")) {
            out = truth;
            return true;
        }
        out.type_ = Value::Type::Number;
        return readNumber(takeUpTo(rest_.find_first_not_of("+-.0123456789Ee")), out.number_);
    }

    bool members(Value& out, Value::Type type, int depth) {
        const bool keyed = type == Value::Type::Object;
        const std::string_view close = keyed ? "}" : "]";
        out.type_ = type;
        if (token(close)) return true;
        do {
            if (keyed && !(token("\"") && string(out.keys_.emplace_back()) && token(":"))) return false;
            if (depth == maxDepth || !value(out.items_.emplace_back(), depth + 1)) return false;
        } while (token(","));
        return token(close);
    }

    bool string(std::string& out) {
        do {
            out += takeUpTo(rest_.find_first_of("\"\\"));
            if (take("\"")) return true;
        } while (take("\\") && escape(out));
        return false;
    }

    bool escape(std::string& out) {
        if (take("u")) return codePoint(out);
        constexpr std::string_view names = "\"\\/bfnrt";
        constexpr std::string_view meanings = "\"\\/\b\f\n\r\t";
        const std::size_t which = names.find_first_of(takeUpTo(1));
        if (which != std::string_view::npos) out += meanings[which];
        return which != std::string_view::npos;
    }

    bool codePoint(std::string& out) {
        unsigned code = 0;
        if (!codeUnit(code)) return false;
        if (code >= 0xD800 && code < 0xDC00) {
            unsigned low = 0;
            if (!take("\\u") || !codeUnit(low) || low < 0xDC00 || low > 0xDFFF) return false;
            code = 0x10000 + (code - 0xD800) * 0x400 + (low - 0xDC00);
        }
        appendUtf8(out, code);
        return true;
    }

    bool codeUnit(unsigned& unit) {
        const std::string_view digits = takeUpTo(4);
        return std::from_chars(digits.data(), digits.data() + digits.size(), unit, 16).ptr - digits.data() == 4;
    }

    std::string_view rest_;
};
