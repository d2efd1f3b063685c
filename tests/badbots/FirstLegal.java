import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the file that its argument names, and plays the first legal move. */
public class FirstLegal {
    public static void main(String[] arguments) throws IOException {
        Files.readAllBytes(Path.of(arguments[0]));
        Pattern firstLegal = Pattern.compile("\"legal\":\\[(\"[^\"]*\")");
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
        for (String line = input.readLine(); line != null; line = input.readLine()) {
            Matcher found = firstLegal.matcher(line);
            System.out.println(found.find() ? "{\"move\":" + found.group(1) + "}" : "{}");
        }
    }
}
