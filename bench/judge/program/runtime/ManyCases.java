import java.io.*;
import java.lang.reflect.Method;
import java.net.*;

/** Runs a one-case program on each case of a many-case input, to spare the JVM's start-up. */
public class ManyCases {
    static class Exit extends Error {}

    /** From Java 18 on this is refused, and a program that calls exit is started for each case. */
    @SuppressWarnings({"removal", "deprecation"})
    private static void catchExits() {
        try {
            System.setSecurityManager(new SecurityManager() {
                public void checkPermission(java.security.Permission any) {}

                public void checkExit(int status) {
                    if (status == 0)
                        throw new Exit();
                }
            });
        } catch (UnsupportedOperationException refused) {
        }
    }

    public static void main(String[] folderAndClass) throws Exception {
        BufferedReader given = new BufferedReader(new InputStreamReader(System.in));
        PrintStream results = System.out;
        URL[] folder = {new File(folderAndClass[0]).toURI().toURL()};
        catchExits();
        for (String header, jumps; (header = given.readLine()) != null && (jumps = given.readLine()) != null;) {
            ByteArrayOutputStream printed = new ByteArrayOutputStream();
            System.setIn(new ByteArrayInputStream((header + "\n" + jumps + "\n").getBytes()));
            System.setOut(new PrintStream(printed));
            // A loader of its own gives the program fresh static fields.
            try (URLClassLoader loader = new URLClassLoader(folder, ClassLoader.getSystemClassLoader().getParent())) {
                Method main = loader.loadClass(folderAndClass[1]).getMethod("main", String[].class);
                main.setAccessible(true);
                main.invoke(null, (Object) new String[0]);
                joinOtherThreads();
            } catch (java.lang.reflect.InvocationTargetException thrown) {
                if (!(thrown.getCause() instanceof Exit))
                    throw thrown;
            }
            results.println(printed);
        }
    }

    private static void joinOtherThreads() throws InterruptedException {
        Thread[] threads = new Thread[Thread.activeCount()];
        for (int i = Thread.enumerate(threads); i-- > 0;)
            if (threads[i] != Thread.currentThread() && !threads[i].isDaemon())
                threads[i].join();
    }
}
