package io.github.gdsspring.samples.serve;

import static org.junit.jupiter.api.Assumptions.abort;

import java.io.File;
import java.net.URI;
import java.util.List;
import java.util.stream.Stream;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

/** Headless Chromium from the PATH. Both programs are named, so Selenium downloads nothing. */
final class Browser implements AutoCloseable {

    private final ChromeDriver driver;

    /** Skips the calling test where there is no Chromium. */
    Browser() {
        var options = new ChromeOptions()
                .setBinary(onPath("chromium"))
                .addArguments(
                        "--headless",
                        "--disable-gpu",
                        "--disable-quic",
                        "--disable-dev-shm-usage",
                        "--no-first-run",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync",
                        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                        "--window-size=1200,1000");
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        var service = new ChromeDriverService.Builder()
                .usingDriverExecutable(onPath("chromedriver"))
                .build();
        driver = new ChromeDriver(service, options);
    }

    private static File onPath(String program) {
        return Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .map(folder -> new File(folder, program))
                .filter(File::canExecute)
                .findFirst()
                .orElseGet(() -> abort(program + " is not on the PATH. Install chromium and chromium-driver."));
    }

    void open(URI url) {
        driver.get(url.toString());
    }

    WebElement find(String selector) {
        return driver.findElement(By.cssSelector(selector));
    }

    /** Returns the texts of the visible matches. It is one step, so the page cannot change halfway. */
    List<String> texts(String selector) {
        List<?> texts = (List<?>) driver.executeScript("""
                return [...document.querySelectorAll(arguments[0])]
                  .filter(element => !element.closest('[hidden]')).map(element => element.textContent)""", selector);
        return texts.stream().map(String::valueOf).toList();
    }

    void awaitText(String selector, String part) {
        Served.patiently().until(() -> String.join("\n", texts(selector)), text -> text.contains(part));
    }

    /** Returns the console's errors since the last call, which include whatever the page's policy has blocked. */
    List<String> errors() {
        return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
                .map(LogEntry::getMessage)
                .toList();
    }

    @Override
    public void close() {
        driver.quit();
    }
}
