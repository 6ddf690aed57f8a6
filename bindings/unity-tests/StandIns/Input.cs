namespace UnityEngine
{
    public enum EventType { Layout, Repaint, MouseDown, ValidateCommand, ExecuteCommand, Used }
    public enum FocusType { Passive }

    public sealed class Event
    {
        public static Event current { get; set; } = new Event();

        public EventType type { get; set; }
        public int button { get; set; }
        public bool shift { get; set; }
        public bool alt { get; set; }
        public Vector2 mousePosition { get; set; }
        public string commandName { get; set; }

        public void Use() => type = EventType.Used;
    }

    public static class GUIUtility
    {
        public static int GetControlID(FocusType focus) => 1;
    }

    public static class GUILayout
    {
        public static bool Button(string text) => false;
    }
}
