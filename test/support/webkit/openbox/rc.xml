<!-- Each new window takes the focus, as a new tab does. -->
<openbox_config xmlns="http://openbox.org/3.4/rc">
  <applications>
    <application class="*">
      <focus>yes</focus>
      <decor>no</decor>
    </application>
  </applications>
</openbox_config>
