// Right, for one case, and in Java 8.
import java.util.*;

public class Main {
    public static void main(String[] words) {
        Scanner in = new Scanner(System.in);
        int floors = in.nextInt(), start = in.nextInt(), goal = in.nextInt();
        int[] jumps = new int[floors + 1], presses = new int[floors + 1];
        for (int i = 1; i <= floors; i++) jumps[i] = in.nextInt();
        Arrays.fill(presses, -1);
        presses[start] = 0;
        for (Deque<Integer> waiting = new ArrayDeque<>(Arrays.asList(start)); !waiting.isEmpty();) {
            int from = waiting.poll();
            for (int to : new int[] {from - jumps[from], from + jumps[from]})
                if (to >= 1 && to <= floors && presses[to] < 0) {
                    presses[to] = presses[from] + 1;
                    waiting.add(to);
                }
        }
        System.out.println(presses[goal]);
    }
}
